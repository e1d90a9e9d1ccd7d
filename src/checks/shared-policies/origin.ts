import { remembered } from '../../lib/collections/remembered.js';
import { commitWorkspace, objectsFrom } from '../../files/workspace/commit.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { gitIn } from './run-git.js';

/** A repository that publishes shared policies. Every method may throw a `LookupFailure`. */
export interface Origin {
  /** The commit that a branch, a tag or a full hash names now, if there is one. */
  tip(ref: string): string | undefined;
  /** Whether `ref` names the commit, or a descendant of it. */
  publishes(ref: string, commit: string): boolean;
  /** Whether going from `from` to `to`, which `ref` publishes, is a step back in its history. */
  goesBack(ref: string, from: string, to: string): boolean;
  /** Where `ref` stood at a time, going by its commits' dates, if that was beyond `commit`. */
  aheadAt(ref: string, commit: string, time: Date): string | undefined;
  /** The files of a commit that one of the others has found. */
  files(commit: string): Workspace;
}

const FETCH = ['-c', 'maintenance.auto=false', 'fetch', '--quiet', '--no-tags'];
const FULL_HASH = /^[\da-f]{40}$/;
/** Git's own number for a history with no cut. */
const WHOLE_HISTORY = 2 ** 31 - 1;

/**
 * Fetches from `address` into the empty folder `directory`, as little as each question needs.
 * Nothing is checked out, so no hook, filter or submodule of the repository comes into play.
 */
export function openOrigin(address: string, directory: string, env: NodeJS.ProcessEnv): Origin {
  const git = gitIn(directory, env);
  const lines = (...args: string[]): string[] =>
    git(...args)
      .toString()
      .split('\n')
      .slice(0, -1);

  // Started inside some work tree, git would read that repository's settings.
  git('init', '--quiet', '--template=');
  const listing = lines('ls-remote', '--heads', '--tags', '--', address);
  const refs = new Set(listing.flatMap((line) => line.split('\t').slice(1)));
  const fullName = (ref: string): string | undefined =>
    [ref, `refs/tags/${ref}`, `refs/heads/${ref}`].find((name) => refs.has(name));

  const fetch = (depth: number, ...names: string[]): void => {
    const refspecs = names.map((name) => `+${name}:${localName(name)}`);
    git(...FETCH, `--depth=${depth}`, '--', address, ...refspecs);
  };

  const tip = remembered((ref): string | undefined => {
    const commitAt = (revision: string): string | undefined =>
      lines('rev-list', '--max-count=1', '--ignore-missing', revision, '--')[0];

    // A server may also hand out a fork's commit by its hash, so a hash is never asked for.
    if (FULL_HASH.test(ref)) {
      fetch(WHOLE_HISTORY, 'refs/heads/*', 'refs/tags/*');
      return commitAt(ref);
    }
    const name = fullName(ref);
    if (name === undefined) return undefined;
    fetch(1, name);
    return commitAt(localName(name));
  });

  const history = remembered((name): Set<string> => {
    fetch(WHOLE_HISTORY, name);
    return new Set(lines('rev-list', localName(name), '--'));
  });

  const publishes = (ref: string, commit: string): boolean => {
    const name = fullName(ref);
    return tip(ref) === commit || (name !== undefined && history(name).has(commit));
  };

  const goesBack = (ref: string, from: string, to: string): boolean =>
    to !== tip(ref) &&
    to !== from &&
    publishes(ref, from) &&
    lines('rev-list', '--max-count=1', to, `^${from}`, '--').length === 0;

  // A merged branch's commits are dated before they were published, so only first parents count.
  const aheadAt = (ref: string, commit: string, time: Date): string | undefined => {
    const last = tip(ref);
    if (last === undefined || !publishes(ref, commit)) return undefined;
    const until = `--min-age=${Math.floor(time.getTime() / 1000)}`;
    return lines('rev-list', '--max-count=1', '--first-parent', until, last, `^${commit}`, '--')[0];
  };

  const objects = objectsFrom((args) => git(...args));
  const files = remembered((commit) => commitWorkspace(objects, commit, ''));
  return { tip, publishes, goesBack, aheadAt, files };
}

/** Git refuses to fetch into the current branch, which a new repository has by name. */
function localName(name: string): string {
  return name.replace('refs/', 'refs/origin/');
}
