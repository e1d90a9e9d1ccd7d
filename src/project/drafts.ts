import { CHECK_IDS, type CheckId } from '../checks/ids.js';
import { CHECKS } from '../checks/registry.js';
import type { Raised } from './findings.js';
import type { Project } from './model.js';

/** A source that does not load says nothing about drift, but a secret is a secret all the same. */
const WITHOUT_A_POLICY: CheckId[] = ['policy-invalid', 'secret-committed', 'secret-literal'];

export function runChecks(project: Project, checks: readonly CheckId[] = CHECK_IDS): Raised[] {
  return checks
    .filter((check) => project.problems.length === 0 || WITHOUT_A_POLICY.includes(check))
    .flatMap((check) =>
      (CHECKS[check]?.run?.(project) ?? []).map((draft) => ({ ...draft, check })),
    );
}

const FOLLOW_FROM_UNREADABLE: CheckId[] = [
  'rule-missing',
  'rule-stale',
  'server-missing',
  'server-stale',
  'server-diverged',
  'server-undeclared',
];

/** One fault gives one finding: the one that names its cause. */
export function withoutConsequences(project: Project, drafts: Raised[]): Raised[] {
  const overridden = new Set(
    drafts.filter(({ check }) => check === 'rule-overridden').map(ruleKey),
  );
  const unparsed = new Set(
    project.setups.flatMap(({ harness, files }) =>
      files.all
        .filter(({ syntaxProblems }) => syntaxProblems.length > 0)
        .map(({ path }) => `${harness.id} ${path}`),
    ),
  );
  return drafts.filter((draft) => {
    if (draft.check === 'rule-missing' && overridden.has(ruleKey(draft))) return false;
    return !(
      FOLLOW_FROM_UNREADABLE.includes(draft.check) &&
      unparsed.has(`${draft.harness} ${draft.at.file}`)
    );
  });
}

export function ruleKey({ harness, rule }: Pick<Raised, 'harness' | 'rule'>): string {
  return `${harness} ${rule}`;
}
