import { once, remembered } from '../../lib/collections/remembered.js';
import { readGit } from './git.js';
import type { Tree } from './tree.js';

/** Each question costs a process, and the list of a large repository costs about this many. */
const SINGLE_QUESTIONS = 2;

/** Tells what git tracks in the work tree at `root`. */
export function trackedIn(root: string): Pick<Tree, 'tracks' | 'tracked'> {
  const tracked = once(() => readGit(root, ['ls-files', '-z'])?.toString().split('\0') ?? []);
  const all = once(() => new Set(tracked()));
  let asked = 0;
  const tracks = remembered(
    (path: string) =>
      (++asked > SINGLE_QUESTIONS && all().has(path)) ||
      Boolean(readGit(root, ['ls-files', '--', path])?.length),
  );
  return { tracks, tracked };
}
