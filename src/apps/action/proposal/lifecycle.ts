import type { Api } from '../api/connection.js';
import { ApiFailure, reasonOf } from '../api/failure.js';
import { mergeBase } from '../api/queries.js';
import { deleteBranch, moveBranch, readBranch, type Branch } from './branch.js';
import { createCommit } from './commit.js';
import { bodyMarker, identify } from './identity.js';
import type { Outcome, Proposal, Target } from './model.js';
import { addLabels, latestPullRequest, openPullRequest, type PullRequest } from './pull-request.js';

/**
 * Brings the branch and its pull request to hold this proposal. Each step looks at what is there
 * before it writes, so a run that stopped at any point is finished by the next one.
 */
export async function propose(api: Api, target: Target, proposal: Proposal): Promise<Outcome> {
  const identity = identify(proposal.changes);
  const branch = await readBranch(api, target.branch);
  const latest = await latestPullRequest(api, target);
  const open = latest?.state === 'open' ? latest : undefined;

  if (latest?.state === 'closed' && latest.identity?.lines === identity.lines) {
    return { state: 'rejected', pull: latest };
  }
  if (branch && (await holdsOthersWork(api, proposal.parent, branch, latest))) {
    return { state: 'edited', pull: open };
  }

  const moves =
    branch?.content !== identity.content || !(await restsOnBase(api, proposal.parent, branch));
  if (moves) {
    const commit = await createCommit(api, proposal, identity);
    await moveBranch(api, target.branch, branch?.tip, commit);
  }

  const body = `${bodyMarker(identity)}\n${proposal.body}`;
  if (!open) return create(api, target, { title: proposal.title, body });

  const rewords = open.identity?.content !== identity.content;
  if (rewords) await api.rest.pulls.update({ ...api.repo, pull_number: open.number, body });
  return label(api, target, open, moves || rewords ? 'updated' : 'current');
}

/** There is nothing to propose: closes the pull request, with `reason`, and deletes its branch. */
export async function withdraw(api: Api, target: Target, reason: string): Promise<Outcome> {
  const branch = await readBranch(api, target.branch);
  if (!branch) return { state: 'unneeded' };

  const latest = await latestPullRequest(api, target);
  const pull = latest?.state === 'open' ? latest : undefined;
  if (branch.content === undefined) return pull ? { state: 'edited', pull } : { state: 'unneeded' };

  if (!pull) {
    await deleteBranch(api, target.branch, branch.tip);
    return { state: 'unneeded' };
  }

  // The new body has no marker, so that this is never taken for a person's rejection.
  const closing = { pull_number: pull.number, state: 'closed', body: reason } as const;
  await api.rest.pulls.update({ ...api.repo, ...closing });
  try {
    await deleteBranch(api, target.branch, branch.tip);
    return { state: 'closed', pull };
  } catch (error) {
    return { state: 'closed', pull, unfinished: `Its branch is still there. ${reasonOf(error)}` };
  }
}

async function holdsOthersWork(
  api: Api,
  base: string,
  branch: Branch,
  latest: PullRequest | undefined,
): Promise<boolean> {
  if (branch.content !== undefined) return false;
  // A squashed pull request leaves its commits outside the base's history, and yet they are merged.
  if (latest?.state === 'merged' && latest.head === branch.tip) return false;
  return (await mergeBase(api, base, branch.tip)) !== branch.tip;
}

/**
 * A base that merely moves on needs no new commit. One that was rebased does, and so does one that
 * has merged our commit and then drifted in the same way again.
 */
async function restsOnBase(api: Api, base: string, branch: Branch): Promise<boolean> {
  if (branch.parent === base) return true;
  return (await mergeBase(api, base, branch.tip)) === branch.parent;
}

async function create(
  api: Api,
  target: Target,
  text: { title: string; body: string },
): Promise<Outcome> {
  let pull: PullRequest;
  try {
    pull = await openPullRequest(api, target, text);
  } catch (error) {
    if (!(error instanceof ApiFailure && error.denied)) throw error;
    return { state: 'unopened', reason: error.message };
  }
  return label(api, target, pull, 'created');
}

async function label(
  api: Api,
  target: Target,
  pull: PullRequest,
  state: 'created' | 'updated' | 'current',
): Promise<Outcome> {
  try {
    const added = await addLabels(api, pull, target.labels);
    return { state: added && state === 'current' ? 'updated' : state, pull };
  } catch (error) {
    return { state, pull, unfinished: `Its labels could not be added. ${reasonOf(error)}` };
  }
}
