import { evidenceFor, ruleCells } from '../../harnesses/evidence.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { Coverage } from '../../model/report.js';
import type { Rule } from '../../model/rule.js';
import type { Project } from '../../plan/project/model.js';
import { ruleKey } from './drafts.js';
import { faultyFiles } from './faulty-files.js';
import { projectFolder, type UnlocatedFinding } from './findings.js';

const ROOT_ONLY =
  "Started in a subfolder, it ignores the project's rules, unless `folders` names that folder.";

const INSIDE_ONLY = 'Started in one of `folders`, it has the rule only for paths in that folder.';

/** What each harness does with each rule, and whether the files as they stand give it that rule. */
export function coverageOf(project: Project, drafts: UnlocatedFinding[]): Coverage[] {
  const isInPlace = inPlaceTest(project, drafts);

  const folder = projectFolder(project.workspace);

  const observed = new Set(project.policy.observed);
  const ofRules = project.compiled.coverage.map(({ rule, harness, support, guarded }) => {
    const isEnforced = support.level !== 'unsupported';
    const names = rule.preset ? [rule.name, rule.preset] : [rule.name];
    const limit =
      isEnforced && !HARNESS[harness].looksUpward ? subfolderLimit(project, rule, guarded) : '';
    return {
      rule: rule.name,
      harness,
      level: support.level,
      mechanism: support.mechanism,
      caveat: limit ? `${support.caveat} ${limit}`.trim() : support.caveat,
      ...evidenceFor(harness, ruleCells(rule, guarded)),
      inPlace: isEnforced && names.every((name) => isInPlace({ harness, rule: name }, guarded)),
      ...(observed.has(rule) && { observed: true as const }),
      project: folder,
    };
  });
  const ofProtections = project.compiled.protections.map(({ name, harness, support, guarded }) => {
    const isEnforced = support.level !== 'unsupported';
    const isRootOnly =
      isEnforced && !HARNESS[harness].looksUpward && project.policy.folders.length === 0;
    return {
      rule: name,
      harness,
      level: support.level,
      mechanism: support.mechanism,
      caveat: isRootOnly ? `${support.caveat} ${ROOT_ONLY}`.trim() : support.caveat,
      ...evidenceFor(harness, [name]),
      inPlace: isEnforced && isInPlace({ harness, rule: name }, guarded),
      project: folder,
    };
  });
  return ofRules.concat(ofProtections);
}

function subfolderLimit({ policy }: Project, { subject }: Rule, guarded: boolean): string {
  if (policy.folders.length === 0) return ROOT_ONLY;
  return !guarded && (subject.kind === 'read' || subject.kind === 'edit') ? INSIDE_ONLY : '';
}

function inPlaceTest(
  project: Project,
  drafts: UnlocatedFinding[],
): (cell: Pick<Coverage, 'harness' | 'rule'>, guarded: boolean) => boolean {
  const { compiled, plan } = project;
  const broken = plan.drift.filter(({ state }) => state !== 'stale' && state !== 'outdated');
  const unread = new Set([
    ...plan.obstacles.map(({ harness, at }) => `${harness} ${at.file}`),
    ...faultyFiles(project).map(({ harness, path }) => `${harness} ${path}`),
  ]);
  const inUnread =
    unread.size === 0
      ? []
      : compiled.entries.filter(({ harness, entry }) => unread.has(`${harness} ${entry.file}`));
  const lost = [...broken, ...inUnread.map(({ harness, purpose }) => ({ harness, ...purpose }))];

  const lostRules = new Set([
    ...lost
      .filter(({ kind }) => kind === 'rule')
      .map(({ harness, name }) => ruleKey({ harness, rule: name })),
    ...drafts.filter(({ check }) => check === 'rule-overridden').map(ruleKey),
  ]);
  const lostGuards = new Set(
    lost.filter(({ kind }) => kind === 'guard').map(({ harness }) => harness),
  );

  return (cell, guarded) =>
    !(lostRules.size > 0 && lostRules.has(ruleKey(cell))) &&
    !(guarded && (lostGuards.has(cell.harness) || lostGuards.has(undefined)));
}
