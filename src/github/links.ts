import { relative, sep } from 'node:path';
import { uriPath } from '../reports/uri.js';
import type { Context } from './event.js';

/** Where a commit's files can be read. */
export function fileUrl({ serverUrl, repository }: Context, commit: string): string {
  return `${serverUrl}/${repository}/blob/${commit}`;
}

/** The page from which a person can open the pull request of a branch. */
export function compareUrl({ serverUrl, repository }: Context, base: string, head: string): string {
  return `${serverUrl}/${repository}/compare/${uriPath(base)}...${uriPath(head)}?expand=1`;
}

/** How to start the release that is running, on a machine that has only Node. */
export function launcher(context: Context, env: NodeJS.ProcessEnv): string | undefined {
  const { GITHUB_ACTION_REPOSITORY: action, GITHUB_ACTION_REF: ref } = env;
  if (action && ref)
    return `npx --yes ${context.serverUrl}/${action}/archive/${uriPath(ref)}.tar.gz`;

  // With `uses: ./folder`, the repository holds its own copy.
  const entry = relative(context.workspace, process.argv[1] ?? '..').replaceAll(sep, '/');
  const folder = /^(?!\.\.\/)([\w./-]*)action\/index\.js$/.exec(entry)?.[1];
  return folder === undefined ? undefined : `node ${folder}cli/index.js`;
}
