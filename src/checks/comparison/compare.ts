import { Failure } from '../../lib/failure.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { AccessChange } from '../../model/access.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { compareAccess } from '../access/compare.js';
import { markAccepted, runChecks, withoutConsequences } from '../examination/drafts.js';
import type { UnlocatedFinding } from '../examination/findings.js';
import type { Base } from './base.js';
import { identityOf } from './identity.js';
import { deletionOf, weakenings, type Weakening } from './weakenings.js';

export interface Comparison {
  /** The project in the base, when it could be read. */
  before?: Project;
  /** The `access-widened` and `policy-weakened` findings, and any `lookup-failed`. */
  drafts: UnlocatedFinding[];
  /** What the change lets agents do, when the base could be read. */
  access?: AccessChange[];
  /** The project's findings, with `inBase` on those that the base has too. */
  marked(findings: UnlocatedFinding[]): UnlocatedFinding[];
}

const FETCH = "Fetch the base's commit into this clone, or name a base that it has.";

export function compareWithBase(project: Project, base: Base): Comparison {
  if ('unavailable' in base) return skipped(project, base.unavailable, base.repair ?? FETCH);

  try {
    const before = openProject(base.workspace);
    const weaker = weakened(before, project);
    const { access, drafts } = compareAccess(before, project, weaker);
    const policies =
      before.problems.length === 0
        ? compare(before, project, weaker)
        : skipped(
            project,
            'Its policy or its lock does not load.',
            'Review the change to the policy by hand. This ends once the base is repaired.',
          );
    return { ...policies, access, drafts: [...drafts, ...policies.drafts] };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return skipped(project, error.message, FETCH);
  }
}

/** What agents may do in the project and could not in the base, and the reverse. */
export function changesAgainst(project: Project, base: Workspace): AccessChange[] {
  const before = openProject(base);
  return compareAccess(before, project, weakened(before, project)).access;
}

function skipped({ policy }: Project, reason: string, repair: string): Comparison {
  const message = `No comparison with the base was made, so a weakened policy would go unseen. ${reason}`;
  return {
    drafts: [{ check: 'lookup-failed', at: { file: policy.file }, message, repair }],
    marked: (findings) => findings,
  };
}

function compare(before: Project, after: Project, weaker: Weakening[]): Comparison {
  const counts = new Map<string, number>();
  for (const finding of markAccepted(before, withoutConsequences(before, runChecks(before)))) {
    const identity = identityOf(before, finding);
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
  }

  return {
    before,
    drafts: weaker.map(({ undo, ...draft }) => ({
      ...draft,
      check: 'policy-weakened',
      repair: `Have a reviewer confirm that this is intended. If it is not, ${undo}.`,
    })),

    // One finding of the base accounts for one of the project, so a second of its kind is new.
    marked(findings) {
      const left = new Map(counts);
      return findings.map((finding) => {
        const identity = identityOf(after, finding);
        const count = left.get(identity) ?? 0;
        left.set(identity, count - 1);
        return count > 0 && !finding.inexcusable ? { ...finding, inBase: true } : finding;
      });
    },
  };
}

function weakened(before: Project, after: Project): Weakening[] {
  if (before.mode === 'audit' || before.problems.length > 0) return [];
  if (after.policy.sources.length === 0) return deletionOf(before.policy, after.policy);
  // A source that does not load fails by itself, and what it would allow is unknown.
  return after.problems.length > 0 ? [] : weakenings(before.policy, after.policy, after.workspace);
}
