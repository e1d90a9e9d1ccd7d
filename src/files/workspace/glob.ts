import { posix } from 'node:path';
import picomatch from 'picomatch';
import { Failure } from '../../lib/failure.js';
import type { Workspace } from './workspace.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';

const MAX_FOLDERS = 50_000;
const MAX_WILDCARDS = 3;
const NEVER_SEARCHED = new Set(['.git', 'node_modules']);
/** Stars, and at most one list of plain choices. */
const SIMPLE_SEGMENT = /^([\w.*-]*)(?:\{([\w.-]*(?:,[\w.-]*)+)\}([\w.*-]*))?$/;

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
  // Our own patterns are all this simple, so most runs never load picomatch.
  const [, head, list = '', tail = ''] = SIMPLE_SEGMENT.exec(segment) ?? [];
  if (head !== undefined) {
    const choices = list.split(',').map((choice) => head + choice + tail);
    return (name) => choices.some((choice) => matchesWildcard(choice, name));
  }
  const literalGroups = segment.replace(/[()|+]/g, '\\$&');
  const expression = picomatch.makeRe(literalGroups, {
    dot: true,
    noextglob: true,
    nonegate: true,
  });
  return (name) => name === segment || expression.test(name);
}
