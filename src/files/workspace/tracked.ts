import { once, remembered } from '../../lib/collections/remembered.js';
import { readGit } from './git.js';

/** Each question costs a process, and the list of a large repository costs about this many. */
const SINGLE_QUESTIONS = 4;

/** Tells whether git tracks a path of the work tree at `root`. */
export function trackedIn(root: string): (path: string) => boolean {
  const all = once(() => new Set(readGit(root, ['ls-files', '-z'])?.toString().split('\0')));
  let asked = 0;
  return remembered(
    (path) =>
      (++asked > SINGLE_QUESTIONS && all().has(path)) ||
      Boolean(readGit(root, ['ls-files', '--', path])?.length),
  );
}
