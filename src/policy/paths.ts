import { posix } from 'node:path';
import { Failure } from '../lib/failure.js';
import { expandGlob, isGlob } from '../files/workspace/glob.js';
import { MAX_PATH_DEPTH, type Workspace } from '../files/workspace/workspace.js';
import { LIMITS } from './limits.js';
import { refuse, type SourceSpot } from './forms/spot.js';

/** The files that a source file may name: the project, or the copy of one shared policy. */
export interface Confinement {
  /** The files are those of a shared policy, in its copy or at its origin. */
  isShared?: boolean;
  workspace: Workspace;
  /** The folder that no path may leave. Empty for the whole project. */
  root: string;
  /** What each pattern has matched. */
  searches: Map<string, string[]>;
}

export function isInside(path: string, root: string): boolean {
  if (root !== '') return path === root || path.startsWith(`${root}/`);
  return path !== '..' && !path.startsWith('../');
}

/** A file's path as someone on Windows may write it, with `/` between its names. */
export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

/** A path that starts at `folder`, as a path from the project root. It may not leave `root`. */
export function pathInside(
  spot: SourceSpot,
  written: string,
  folder = '',
  root = '',
): string | undefined {
  const path = withSlashes(written);
  if (path.includes('\0') || path.split('/').length > MAX_PATH_DEPTH) {
    return refuse(spot, {
      message: `A path cannot hold a NUL character, or more than ${MAX_PATH_DEPTH} names.`,
      repair: 'Correct the path.',
    });
  }
  if (/^(?:[/~]|[A-Za-z]:\/)/.test(path)) {
    return refuse(spot, {
      message: 'This path is absolute, and checkrein reads nothing outside the project.',
      repair: 'Write a relative path to something in the project.',
    });
  }

  const joined = posix.join(folder, path, '.').replace(/\/$/, '');
  if (isInside(joined, root)) return joined;
  return refuse(spot, {
    message: 'This path leads outside the project, where checkrein reads nothing.',
    repair: 'Move what it names into the project, or include it as `{ git, ref, path }`.',
  });
}

/**
 * What a path or a pattern names, starting at `folder`. A plain path is returned whether or not it
 * exists, so that the caller can say what is wrong with it. Undefined once it has been refused.
 */
export function findPaths(
  spot: SourceSpot,
  pattern: string,
  folder: string,
  { workspace, root, searches }: Confinement,
): string[] | undefined {
  const path = pathInside(spot, pattern, folder, root);
  if (path === undefined) return undefined;
  if (!isGlob(pattern)) return [path];

  if (!searches.has(path) && searches.size >= LIMITS.patterns) {
    return refuse(spot, {
      message: `The policy passes the limit of ${LIMITS.patterns} patterns for files here.`,
      repair: 'Use fewer and wider patterns, or plain paths.',
    });
  }

  try {
    const found = searches.get(path) ?? expandGlob(workspace, path);
    searches.set(path, found);
    return found;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return refuse(spot, { message: error.message, repair: 'Name the folders more closely.' });
  }
}
