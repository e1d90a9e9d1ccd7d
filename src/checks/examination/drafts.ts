import { nameKey } from '../../plan/lock/name-key.js';
import { CHECK_IDS, type CheckId } from '../../model/check-ids.js';
import type { Acceptance } from '../../model/policy.js';
import { fromRoot } from '../../plan/project/folders.js';
import type { Project } from '../../plan/project/model.js';
import { staleAcceptances } from '../accept-stale.js';
import { CHECKS } from '../registry.js';
import { acceptanceFinder, isExpired } from './acceptance.js';
import { faultyFiles } from './faulty-files.js';
import { placeOf, reportedAs, type UnlocatedFinding } from './findings.js';
import { forGenerator, seenBy } from './generator.js';
import { withNewFoldersAsOne } from './new-folders.js';

/** A source that does not load says nothing about drift, but a secret is a secret all the same. */
const WITHOUT_A_POLICY: CheckId[] = ['policy-invalid', 'secret-committed', 'secret-literal'];

/** These look at a harness's files alone, so they run again in each of the policy's `folders`. */
const IN_FOLDERS: CheckId[] = [
  'rule-overridden',
  'rule-dead',
  'reference-unexpanded',
  'guardrail-disabled',
];

export function runChecks(
  project: Project,
  checks: readonly CheckId[] = CHECK_IDS,
): UnlocatedFinding[] {
  const { problems, folders, generator } = project;
  const chosen = checks.filter(
    (check) => problems.length === 0 || WITHOUT_A_POLICY.includes(check),
  );

  const inFolders = folders.flatMap((folder) =>
    draftsOf(
      { ...project, ...folder, folders: [] },
      chosen.filter((check) => IN_FOLDERS.includes(check)),
    )
      // What is said of the policy's own lines has been said at the root.
      .filter(({ at }) => !project.policy.sources.includes(at.file))
      .map((draft) => ({ ...draft, at: fromRoot(folder.path, draft.at) })),
  );
  const drafts = [...draftsOf(project, chosen), ...inFolders];
  return generator ? forGenerator(project, generator, drafts) : drafts;
}

function draftsOf(project: Project, checks: CheckId[]): UnlocatedFinding[] {
  return checks.flatMap((check) =>
    reportedAs(check, CHECKS[check].run?.(seenBy(check, project)) ?? []),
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
export function withoutConsequences(
  project: Project,
  drafts: UnlocatedFinding[],
): UnlocatedFinding[] {
  const overridden = new Set(
    drafts.filter(({ check }) => check === 'rule-overridden').map(ruleKey),
  );
  const unparsed = new Set(
    faultyFiles(project)
      .filter(({ syntaxProblems }) => syntaxProblems.length > 0)
      .map(({ harness, path }) => `${harness} ${path}`),
  );
  return withNewFoldersAsOne(project, drafts).filter((draft) => {
    if (draft.check === 'rule-missing' && overridden.has(ruleKey(draft))) return false;
    return !(
      FOLLOW_FROM_UNREADABLE.includes(draft.check) &&
      unparsed.has(`${draft.harness} ${draft.at.file}`)
    );
  });
}

export function ruleKey({ harness, rule }: Pick<UnlocatedFinding, 'harness' | 'rule'>): string {
  return `${harness} ${rule && nameKey(rule)}`;
}

/** The drafts with their acceptances, and then one for each acceptance that is stale. */
export function markAccepted(project: Project, drafts: UnlocatedFinding[]): UnlocatedFinding[] {
  const { workspace, policy, today } = project;
  const find = acceptanceFinder(policy.acceptances);
  const used = new Set<Acceptance>();

  const marked = drafts.map((draft): UnlocatedFinding => {
    if (draft.inexcusable) return draft;
    const { file } = placeOf(project, draft);
    const selecting = find({
      ...draft,
      files: [draft.at.file, file, workspace.realPath(file) ?? file],
    });
    for (const acceptance of selecting) used.add(acceptance);
    return { ...draft, acceptance: selecting.find((acceptance) => !isExpired(acceptance, today)) };
  });

  return [...marked, ...reportedAs('accept-stale', staleAcceptances(project, used))];
}
