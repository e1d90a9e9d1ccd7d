import type { Context } from '../event.js';
import type { Api } from './connection.js';
import { unless } from './failure.js';

export async function defaultBranch({ rest, repo }: Api, context: Context): Promise<string> {
  return context.defaultBranch ?? (await rest.repos.get(repo)).data.default_branch;
}

/** The commit that a branch is at, or undefined when there is no such branch. */
export async function tipOf({ rest, repo }: Api, branch: string): Promise<string | undefined> {
  const found = await unless([404], rest.git.getRef({ ...repo, ref: `heads/${branch}` }));
  return found?.data.object.sha;
}

/** The newest commit that two histories share, or undefined when they share none. */
export async function mergeBase(api: Api, base: string, head: string): Promise<string | undefined> {
  const range = { ...api.repo, basehead: `${base}...${head}`, per_page: 1 };
  const comparison = await unless([404], api.rest.repos.compareCommitsWithBasehead(range));
  return comparison?.data.merge_base_commit.sha;
}

export async function rootTree({ rest, repo }: Api, commit: string): Promise<string> {
  return (await rest.git.getCommit({ ...repo, commit_sha: commit })).data.tree.sha;
}
