import { Failure } from '../../../lib/failure.js';
import type { Context } from '../event.js';
import type { Octokit } from './client.js';

export interface Api {
  rest: Octokit['rest'];
  paginate: Octokit['paginate'];
  /** The two parameters that every route takes. */
  repo: { owner: string; repo: string };
}

export type Connect = () => Promise<Api>;

/** Octokit is loaded at the first request, because most runs make none. */
export function connection(context: Context, token: string): Connect {
  let api: Promise<Api> | undefined;
  return () => (api ??= open(context, token));
}

async function open({ repository, apiUrl }: Context, token: string): Promise<Api> {
  const [owner, repo] = repository.split('/');
  if (!owner || !repo)
    throw new Failure('GITHUB_REPOSITORY is not set, so GitHub cannot be asked.');
  const { createClient } = await import('./client.js');
  const { rest, paginate } = createClient(apiUrl, token);
  return { rest, paginate, repo: { owner, repo } };
}
