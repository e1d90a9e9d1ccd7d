import type { Report } from '../reports/model.js';
import type { Event } from './event.js';
import { fixProposer } from './fix/fix.js';
import { keepPullRequest, type Kept } from './proposal/keep.js';
import type { Run } from './run.js';
import { updateProposer } from './update/update.js';

/** Keeps the pull requests that the inputs ask for and the event allows, the fix-up first. */
export async function keepPullRequests(run: Run, report: Report): Promise<Kept[]> {
  const { event } = run.context;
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

function baseFor(event: Event): { branch: string } | { obstacle: string } {
  switch (event.kind) {
    case 'merge-group':
      return { obstacle: 'a merge queue has no branch that could take one' };
    case 'pull-request':
      if (event.fromFork) {
        return { obstacle: 'this pull request comes from a fork, which checkrein cannot write to' };
      }
      return event.open
        ? { branch: event.headBranch }
        : { obstacle: 'this pull request is closed' };
    case 'branch':
      return event.branch
        ? { branch: event.branch }
        : { obstacle: 'this run is not on a branch that could take one' };
  }
}
