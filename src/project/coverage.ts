import { evidenceFor, ruleCells } from '../harnesses/evidence.js';
import { HARNESS } from '../harnesses/registry.js';
import type { Coverage } from '../reports/model.js';
import { ruleKey } from './drafts.js';
import { projectFolder, type Raised } from './findings.js';
import type { Project } from './model.js';

const ROOT_ONLY =
  "Started in a subfolder, it ignores the project's rules, unless `folders` names that folder.";

/** What each harness does with each rule, and whether the files as they stand give it that rule. */
export function coverageOf(project: Project, drafts: Raised[]): Coverage[] {
  const isInPlace = inPlaceTest(project, drafts);

  return project.compiled.coverage.map(({ rule, harness, support, guarded }) => {
    const isEnforced = support.level !== 'unsupported';
    const isRootOnly =
      isEnforced && !HARNESS[harness].looksUpward && project.policy.folders.length === 0;
    return {
      rule: rule.name,
      harness,
      ...support,
      caveat: isRootOnly ? `${support.caveat} ${ROOT_ONLY}`.trim() : support.caveat,
      ...evidenceFor(harness, ruleCells(rule, guarded)),
      inPlace: isEnforced && isInPlace({ harness, rule: rule.name }, guarded),
      project: projectFolder(project.workspace),
    };
  });
}

function inPlaceTest(
  { compiled, plan, setups }: Project,
  drafts: Raised[],
): (cell: Pick<Coverage, 'harness' | 'rule'>, guarded: boolean) => boolean {
  const broken = plan.drift.filter(({ state }) => state !== 'stale' && state !== 'outdated');
  const unread = new Set([
    ...plan.obstacles.map(({ harness, at }) => `${harness} ${at.file}`),
    ...setups.flatMap(({ harness, files }) =>
      files.all
        .filter(
          ({ syntaxProblems, contentProblems }) =>
            syntaxProblems.length + contentProblems.length > 0,
        )
        .map(({ path }) => `${harness.id} ${path}`),
    ),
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
    !lostRules.has(ruleKey(cell)) &&
    !(guarded && (lostGuards.has(cell.harness) || lostGuards.has(undefined)));
}
