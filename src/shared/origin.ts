import { commitWorkspace, localObjects } from '../workspace/commit.js';
import { resolveCommit } from '../workspace/git.js';
import type { Workspace } from '../workspace/workspace.js';
import { gitIn } from './run-git.js';

/** A repository that publishes shared policies. Every method may throw a `LookupFailure`. */
export interface Origin {
  /** The commit that a branch, a tag or a full hash names now, if there is one. */
  tip(ref: string): string | undefined;
  /** Whether `ref` names the commit, or a descendant of it. */
  publishes(ref: string, commit: string): boolean;
  /** The files of a commit that one of the other two has found. */
  files(commit: string): Workspace;
}

const FULL_HASH = /^[\da-f]{40}$/;
/** Git's own number for a history with no cut. */
const WHOLE_HISTORY = 2 ** 31 - 1;

/**
 * Fetches from `address` into the empty folder `directory`, as little as each question needs.
 * Nothing is checked out, so no hook, filter or submodule of the repository comes into play.
 */
export function openOrigin(address: string, directory: string, env: NodeJS.ProcessEnv): Origin {
  const git = gitIn(directory, env);
  // Started inside some work tree, git would read that repository's settings.
  git('init', '--quiet', '--template=');
  const refs = parseRefs(git('ls-remote', '--heads', '--tags', '--', address));
  const objects = localObjects(directory);
  const fetched = new Set<string>();

  const fetch = (depth: number, ...names: string[]): void => {
    const refspecs = names.map((name) => `+${name}:${name.replace('refs/', 'refs/origin/')}`);
    const args = [`--depth=${depth}`, '--', address, ...refspecs];
    if (fetched.has(args.join(' '))) return;
    git('-c', 'maintenance.auto=false', 'fetch', '--quiet', '--no-tags', ...args);
    fetched.add(args.join(' '));
  };

  const fullName = (ref: string): string | undefined =>
    [ref, `refs/tags/${ref}`, `refs/heads/${ref}`].find((name) => refs.has(name));

  const tips = new Map<string, string | undefined>();
  const tip = (ref: string): string | undefined => {
    if (!tips.has(ref)) tips.set(ref, FULL_HASH.test(ref) ? byHash(ref) : byName(ref));
    return tips.get(ref);
  };

  const byName = (ref: string): string | undefined => {
    const name = fullName(ref);
    if (name === undefined) return undefined;
    fetch(1, name);
    return resolveCommit(directory, name.replace('refs/', 'refs/origin/'));
  };

  // A server may also hand out a fork's commit by its hash. So only branches and tags are fetched.
  const byHash = (hash: string): string | undefined => {
    fetch(WHOLE_HISTORY, 'refs/heads/*', 'refs/tags/*');
    return resolveCommit(directory, hash);
  };

  const publishes = (ref: string, commit: string): boolean => {
    const newest = tip(ref);
    const name = fullName(ref);
    if (newest === commit) return true;
    if (newest === undefined || name === undefined) return false;

    git('fetch', '--quiet', '--no-tags', `--depth=${WHOLE_HISTORY}`, '--', address, name);
    return git('rev-list', newest).split('\n').includes(commit);
  };

  return { tip, publishes, files: (commit) => commitWorkspace(objects, commit, '') };
}

function parseRefs(listing: string): Set<string> {
  return new Set(listing.split('\n').flatMap((line) => line.split('\t').slice(1)));
}
