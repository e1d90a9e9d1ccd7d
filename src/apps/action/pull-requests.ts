import type { Report } from '../../model/report.js';
import type { Event } from './event.js';
import { fixProposer } from './fix/fix.js';
import { keepPullRequest, type Kept } from './proposal/keep.js';
import type { Planned, Proposer } from './proposal/model.js';
import type { Run } from './run.js';
import { updateProposer } from './update/update.js';

/** Keeps the pull requests that the inputs ask for and the event allows, the fix-up first. */
export async function keepPullRequests(run: Run, report: Report): Promise<Kept[]> {
  const { event } = run.context;
  if (event.kind === 'pull-request' && !event.open) {
    const hadFix = run.inputs.fix && !event.fromFork;
    return hadFix ? [await keepPullRequest(run, event.headBranch, retired(fixProposer(run)))] : [];
  }

  const base = baseFor(event);
  if ('obstacle' in base) {
    if (!run.inputs.fix || report.changes.length === 0) return [];
    const text = `There is no fix-up pull request, because ${base.obstacle}. The patch is in the summary.`;
    return [{ notes: [{ level: 'info', text }] }];
  }

  const kept: Kept[] = [];
  if (run.inputs.fix) kept.push(await keepPullRequest(run, base.branch, fixProposer(run)));
  if (run.inputs.update && event.kind === 'branch') {
    kept.push(await keepPullRequest(run, base.branch, updateProposer(run)));
  }
  return kept;
}

/** A closed pull request's branch needs no fix, and its fix must not be left to go stale. */
function retired<Part extends Planned>(proposer: Proposer<Part>): Proposer<Part> {
  const obsolete = 'The pull request that this was for is closed, so checkrein closed this one.';
  return { ...proposer, obsolete, plan: () => undefined };
}

function baseFor(event: Event): { branch: string } | { obstacle: string } {
  switch (event.kind) {
    case 'merge-group':
      return { obstacle: 'a merge queue has no branch that could take one' };
    case 'unknown-change':
      return { obstacle: "the event's payload does not name a branch" };
    case 'pull-request':
      return event.fromFork
        ? { obstacle: 'this pull request comes from a fork, which checkrein cannot write to' }
        : { branch: event.headBranch };
    case 'branch':
      return event.branch
        ? { branch: event.branch }
        : { obstacle: 'this run is not on a branch that could take one' };
  }
}
