import { addressOn } from '../../checks/shared-policies/host.js';
import { launcherFrom, ownLauncher } from '../launcher.js';
import { RELEASE } from '../../lib/release.js';
import { uriPath } from '../../lib/output/uri.js';
import type { Context } from './event.js';

/** Where a commit's files can be read. */
export function fileUrl({ serverUrl, repository }: Context, commit: string): string {
  return `${serverUrl}/${repository}/blob/${commit}`;
}

/** The page from which a person can open the pull request of a branch. */
export function compareUrl({ serverUrl, repository }: Context, base: string, head: string): string {
  return `${serverUrl}/${repository}/compare/${uriPath(base)}...${uriPath(head)}?expand=1`;
}

/** What changed in a shared policy's repository between two commits, if it is on this host. */
export function originComparisonUrl(
  { serverUrl }: Context,
  git: string,
  from: string,
  to: string,
): string | undefined {
  return addressOn({ serverUrl }, git)?.replace(
    /\.git$/,
    () => `/compare/${uriPath(from)}...${to}`,
  );
}

/** How to start the release that is running, on a machine that has only Node. */
export function launcher({ serverUrl }: Context, env: NodeJS.ProcessEnv, root: string): string {
  // With `uses: ./folder` these are empty, and the repository holds its own copy.
  const { GITHUB_ACTION_REPOSITORY: action, GITHUB_ACTION_REF: ref } = env;
  if (!action || !ref) return ownLauncher(root);
  // npx keeps what it once fetched from an address, and `v1` moves. The server never sees the `#`.
  return launcherFrom(`${serverUrl}/${action}/archive/${uriPath(ref)}.tar.gz#${RELEASE}`);
}
