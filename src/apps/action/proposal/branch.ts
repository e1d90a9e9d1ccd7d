import { Failure } from '../../../lib/failure.js';
import type { Api } from '../api/connection.js';
import { tipOf } from '../api/queries.js';
import { NOT_REPEATABLE, writeOnce } from '../api/retry.js';
import { sealedContent } from './identity.js';

export interface Branch {
  tip: string;
  parent: string | undefined;
  /** The proposal that the tip holds. Undefined when the tip is not a commit of ours. */
  content: string | undefined;
}

/**
 * We put exactly one commit on the base, and its seal covers its parent. So a sealed tip vouches
 * for every commit below it, also after the base has been rebased.
 */
export async function readBranch(api: Api, name: string): Promise<Branch | undefined> {
  const tip = await tipOf(api, name);
  if (tip === undefined) return undefined;
  const { data } = await api.rest.git.getCommit({ ...api.repo, commit_sha: tip });
  const parents = data.parents.map((parent) => parent.sha);
  return { tip, parent: parents[0], content: sealedContent(data.message, data.tree.sha, parents) };
}

/** Straight from `from` to `to`: a branch that rests on its base for a moment closes its request. */
export async function moveBranch(
  api: Api,
  name: string,
  from: string | undefined,
  to: string,
): Promise<void> {
  const request = { ...api.repo, ...NOT_REPEATABLE, sha: to };
  await writeOnce<unknown>(
    async () => {
      if (!from) return api.rest.git.createRef({ ...request, ref: `refs/heads/${name}` });
      await expectTip(api, name, from);
      return api.rest.git.updateRef({ ...request, ref: `heads/${name}`, force: true });
    },
    async () => (await tipOf(api, name)) === to || undefined,
  );
}

export async function deleteBranch(api: Api, name: string, tip: string): Promise<void> {
  await writeOnce<unknown>(
    async () => {
      await expectTip(api, name, tip);
      return api.rest.git.deleteRef({ ...api.repo, ...NOT_REPEATABLE, ref: `heads/${name}` });
    },
    async () => (await tipOf(api, name)) === undefined || undefined,
  );
}

/** The API cannot move a ref on condition of its old value, so this looks just before. */
async function expectTip(api: Api, name: string, tip: string): Promise<void> {
  if ((await tipOf(api, name)) !== tip) {
    throw new Failure(`The branch \`${name}\` moved during this run, so it was left as it is.`);
  }
}
