import { posix } from 'node:path';
import picomatch from 'picomatch';
import { once } from '../../lib/collections/remembered.js';
import { Failure } from '../../lib/failure.js';
import type { Workspace } from './workspace.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';

const MAX_FOLDERS = 50_000;
const MAX_WILDCARDS = 3;
const NEVER_SEARCHED = new Set(['.git', 'node_modules']);

export function isGlob(pattern: string): boolean {
  return /[*?{]/.test(pattern);
}

/**
 * The files and folders that a pattern names, sorted. Only folders that could hold a match are
 * listed, so the size of the rest of the repository costs nothing. `**` does not follow links.
 */
export function expandGlob(workspace: Workspace, pattern: string): string[] {
  let listed = 0;
  const childrenOf = (folder: string, wanted: (name: string) => boolean = () => true): string[] => {
    if (++listed > MAX_FOLDERS) {
      throw new Failure(`The pattern ${pattern} reaches over ${MAX_FOLDERS} folders. Narrow it.`);
    }
    return workspace.names(folder).filter((name) => wanted(name) && !NEVER_SEARCHED.has(name));
  };

  let paths = new Set(['']);
  for (const segment of pattern.split('/').filter((name) => name !== '' && name !== '.')) {
    paths = distinctFolders(workspace, paths);
    if (segment === '**') {
      // A set visits what is added to it during the loop.
      for (const folder of paths) {
        for (const name of childrenOf(folder)) {
          const path = posix.join(folder, name);
          if (isPlainFolder(workspace, path)) paths.add(path);
        }
      }
      continue;
    }
    const matches = isGlob(segment) ? nameMatcher(segment) : undefined;
    const namesIn = (folder: string): string[] =>
      matches ? childrenOf(folder, matches) : [segment];
    paths = new Set(
      [...paths].flatMap((folder) => namesIn(folder).map((name) => posix.join(folder, name))),
    );
  }
  return [...paths].filter((path) => workspace.kind(path) !== undefined).sort();
}

/** One name for each folder, its own where that is there: links to a parent would multiply paths. */
function distinctFolders(workspace: Workspace, paths: Set<string>): Set<string> {
  const names = new Map<string, string>();
  for (const path of paths) {
    const real = workspace.realPath(path) ?? path;
    if (workspace.kind(path) === undefined) continue;
    if (real === path || !names.has(real)) names.set(real, path);
  }
  return new Set(names.values());
}

function isPlainFolder(workspace: Workspace, path: string): boolean {
  const parent = workspace.realPath(posix.dirname(path));
  if (parent === undefined) return false;
  return workspace.tree.node(posix.join(parent, posix.basename(path)))?.kind === 'folder';
}

function nameMatcher(segment: string): (name: string) => boolean {
  // picomatch builds a backtracking expression, and each star or brace multiplies its worst case.
  if ((segment.match(/[*{]/g)?.length ?? 0) > MAX_WILDCARDS) {
    throw new Failure(`The pattern ${segment} has over ${MAX_WILDCARDS} wildcards in one name.`);
  }
  // To compile an expression costs more than to match a few names without one.
  if (/^[\w.*-]+$/.test(segment)) return (name) => matchesWildcard(segment, name);
  const literalGroups = segment.replace(/[()|+]/g, '\\$&');
  // Most patterns are about a folder that is not there, and never need their expression.
  const matcher = once(() =>
    picomatch(literalGroups, { dot: true, noextglob: true, nonegate: true }),
  );
  const [head = ''] = /^[\w.-]*/.exec(segment) ?? [];
  return (name) => name.startsWith(head) && matcher()(name);
}
