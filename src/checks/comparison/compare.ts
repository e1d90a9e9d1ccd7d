import { Failure } from '../../lib/failure.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { AccessChange } from '../../model/access.js';
import { isWidening } from '../../model/findings.js';
import type { SharedInclude } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { compareAccess } from '../access/compare.js';
import { markAccepted, runChecks, withoutConsequences } from '../examination/drafts.js';
import type { UnlocatedFinding } from '../examination/findings.js';
import type { Base } from './base.js';
import { identityOf } from './identity.js';
import { apartFrom, withPublished } from './published.js';
import { deletionOf, weakenings, type Weakening } from './weakenings.js';
import { borrowDocuments } from '../../files/workspace/document.js';
import { once } from '../../lib/collections/remembered.js';

export interface Comparison {
  /** The project in the base, when it could be read. */
  before?: Project;
  /** The `access-widened` and `policy-weakened` findings, and any `lookup-failed`. */
  drafts: UnlocatedFinding[];
  /** The same, with what these verified shared policies brought about as mere information. */
  given(verified: SharedInclude[]): UnlocatedFinding[];
  /** What the change lets agents do, when the base could be read. */
  access?: AccessChange[];
  /** The project's findings, with `inBase` on those that the base has too. */
  marked(findings: UnlocatedFinding[]): UnlocatedFinding[];
}

const FETCH = "Fetch the base's commit into this clone, or name a base that it has.";

type PlainComparison = Omit<Comparison, 'given'>;

export function compareWithBase(project: Project, base: Base): Comparison {
  const comparison = comparePlainly(project, base);
  const { before, drafts } = comparison;

  const given = (verified: SharedInclude[]): UnlocatedFinding[] => {
    const expected =
      before && drafts.some(isWidening) ? withPublished(before, project, verified) : undefined;
    if (!expected) return drafts;
    const weaker = before?.mode === 'policy' ? weakened(expected, project) : [];
    const own = [...compareAccess(expected, project, weaker).drafts, ...weaker.map(weakeningDraft)];
    return apartFrom(drafts, own);
  };
  return { ...comparison, given };
}

function comparePlainly(project: Project, base: Base): PlainComparison {
  if ('unavailable' in base) return skipped(project, base.unavailable, base.repair ?? FETCH);

  try {
    const before = openBase(base.workspace, project);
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
  const before = openBase(base, project);
  return compareAccess(before, project, weakened(before, project)).access;
}

function openBase(base: Workspace, project: Project): Project {
  borrowDocuments(base, project.workspace);
  return openProject(base);
}

function skipped({ policy }: Project, reason: string, repair: string): PlainComparison {
  const message = `No comparison with the base was made, so a weakened policy would go unseen. ${reason}`;
  return {
    drafts: [{ check: 'lookup-failed', at: { file: policy.file }, message, repair }],
    marked: (findings) => findings,
  };
}

function compare(before: Project, after: Project, weaker: Weakening[]): PlainComparison {
  const counts = once(() => findingCounts(before));

  return {
    before,
    drafts: weaker.map(weakeningDraft),

    // One finding of the base accounts for one of the project, so a second of its kind is new.
    marked(findings) {
      // The base is checked only when there is a finding that it could have too.
      if (findings.every(isWidening)) return findings;
      const left = new Map(counts());
      return findings.map((finding) => {
        const identity = identityOf(after, finding);
        const count = left.get(identity) ?? 0;
        left.set(identity, count - 1);
        return count > 0 && !finding.inexcusable ? { ...finding, inBase: true } : finding;
      });
    },
  };
}

/** How many findings of each identity the base has. None when it cannot be checked, so that all are new. */
function findingCounts(base: Project): Map<string, number> {
  const counts = new Map<string, number>();
  try {
    for (const finding of markAccepted(base, withoutConsequences(base, runChecks(base)))) {
      const identity = identityOf(base, finding);
      counts.set(identity, (counts.get(identity) ?? 0) + 1);
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  return counts;
}

function weakeningDraft({ undo, ...draft }: Weakening): UnlocatedFinding {
  const repair = `Have a reviewer confirm that this is intended. If it is not, ${undo}.`;
  return { ...draft, check: 'policy-weakened', repair };
}

function weakened(before: Project, after: Project): Weakening[] {
  if (before.mode === 'audit' || before.problems.length > 0) return [];
  if (after.policy.sources.length === 0) return deletionOf(before.policy, after.policy);
  // A source that does not load fails by itself, and what it would allow is unknown.
  return after.problems.length > 0 ? [] : weakenings(before.policy, after.policy, after.workspace);
}
