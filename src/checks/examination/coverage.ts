import { evidenceFor, ruleCells } from '../../harnesses/evidence.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { Coverage } from '../../model/report.js';
import type { Rule } from '../../model/rule.js';
import type { Project } from '../../plan/project/model.js';
import { ruleKey } from './drafts.js';
import { faultyFiles } from './faulty-files.js';
import { projectFolder, type UnlocatedFinding } from './findings.js';
import { newFolderFinder } from './new-folders.js';
import type { RuleCoverage } from '../../plan/compile/model.js';
import { RULES_FILE } from '../../guard/rules-file.js';
import { heldByGuard } from '../../plan/compile/held-by-guard.js';

const ROOT_ONLY =
  "Started in a subfolder, it ignores the project's rules, unless `folders` in the policy names that folder.";

const INSIDE_ONLY = 'Started in one of `folders`, it has the rule only for paths in that folder.';

/** What each harness does with each rule, and whether the files as they stand give it that rule. */
export function coverageOf(project: Project, drafts: UnlocatedFinding[]): Coverage[] {
  const isInPlace = inPlaceTest(project, drafts);

  const folder = projectFolder(project.workspace);

  const observed = new Set(project.policy.observed);
  const ofRules = project.compiled.coverage.map((cell): Coverage => {
    const { rule, harness, support, guarded } = cell;
    const isEnforced = support.level !== 'unsupported';
    const limit =
      isEnforced && !HARNESS[harness].looksUpward ? subfolderLimit(project, rule, guarded) : '';
    const { evidence, version } = evidenceFor(harness, ruleCells(rule, guarded));
    return {
      rule: rule.name,
      harness,
      effect: rule.effect,
      preset: rule.preset,
      level: support.level,
      by: enforcerOf(cell),
      mechanism: support.mechanism,
      caveat: limit && support.caveat ? `${support.caveat} ${limit}` : limit || support.caveat,
      evidence,
      version,
      inPlace:
        isEnforced &&
        isInPlace({ harness, rule: rule.name }, guarded) &&
        (!rule.preset || isInPlace({ harness, rule: rule.preset }, false)),
      observed: observed.has(rule) || undefined,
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
      by: enforcerOf({ support, guarded }),
      mechanism: support.mechanism,
      caveat: isRootOnly ? `${support.caveat} ${ROOT_ONLY}`.trim() : support.caveat,
      ...evidenceFor(harness, [name]),
      inPlace: isEnforced && isInPlace({ harness, rule: name }, guarded),
      project: folder,
    };
  });
  return [...ofRules, ...ofProtections];
}

function enforcerOf(
  cell: Pick<RuleCoverage, 'support' | 'guarded' | 'alsoNative'>,
): Coverage['by'] {
  if (cell.support.level === 'unsupported') return undefined;
  if (!cell.guarded) return 'native';
  return cell.alsoNative ? 'both' : 'guard';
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
  const newFolderOf = newFolderFinder(project);
  // A folder that has never been synced takes nothing away from the root, and has its own finding.
  const broken = plan.drift.filter(
    ({ state, at }) => state !== 'stale' && state !== 'outdated' && !newFolderOf(at.file),
  );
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
  const ofRulesFile = broken.filter(({ kind, at }) => kind === 'guard' && at.file === RULES_FILE);
  const held = ofRulesFile.length > 0 ? heldByGuard(project) : undefined;
  const lostGuards = new Set(
    lost
      .filter((one) => one.kind === 'guard' && !ofRulesFile.some((drift) => drift === one))
      .map(({ harness }) => harness),
  );
  const isUnguarded = ({ harness, rule }: Pick<Coverage, 'harness' | 'rule'>): boolean =>
    lostGuards.has(harness) || lostGuards.has(undefined) || held?.has(rule) === false;

  return (cell, guarded) =>
    !(lostRules.size > 0 && lostRules.has(ruleKey(cell))) && !(guarded && isUnguarded(cell));
}
