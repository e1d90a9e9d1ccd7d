import { posix } from 'node:path';
import { remembered } from '../../lib/collections/remembered.js';
import { Failure } from '../../lib/failure.js';
import { readGit } from './git.js';
import type { Node, Tree } from './tree.js';
import { openWorkspace, type Workspace } from './workspace.js';

/** One row of a git tree object. */
export interface GitEntry {
  mode: string;
  sha: string;
  size: number;
}

/** Git's objects, from the local store or from a server. */
export interface GitObjects {
  /** The rows of a tree, or of a commit's root tree, by name. */
  tree(sha: string): ReadonlyMap<string, GitEntry>;
  blob(sha: string): Uint8Array;
}

const FOLDER_MODE = '040000';

/** The project at `prefix`, as a commit holds it. Only the folders that are asked for are read. */
export function commitWorkspace(objects: GitObjects, commit: string, prefix: string): Workspace {
  const entryAt = (path: string): GitEntry | undefined => {
    let entry: GitEntry | undefined = { mode: FOLDER_MODE, sha: commit, size: 0 };
    for (const name of posix.join(prefix, path).split('/')) {
      if (name === '' || name === '.') continue;
      entry = entry?.mode === FOLDER_MODE ? objects.tree(entry.sha).get(name) : undefined;
    }
    return entry;
  };

  const node = (path: string): Node | undefined => {
    const entry = entryAt(path);
    if (entry?.mode === FOLDER_MODE) return { kind: 'folder' };
    if (entry?.mode === '120000') {
      return { kind: 'link', target: Buffer.from(objects.blob(entry.sha)).toString() };
    }
    if (!entry?.mode.startsWith('100')) return undefined;
    return { kind: 'file', size: entry.size, executable: entry.mode === '100755' };
  };

  const shaOf = (path: string): string => entryAt(path)?.sha ?? '';
  const tree: Tree = {
    node,
    names: (path) => [...objects.tree(shaOf(path)).keys()],
    bytes: (path) => objects.blob(shaOf(path)),
    tracks: (path) => entryAt(path) !== undefined,
  };
  return openWorkspace(tree, prefix);
}

/** The objects of the repository that holds `directory`. */
export function localObjects(directory: string): GitObjects {
  return objectsFrom((args) => {
    const output = readGit(directory, args);
    if (output === undefined) throw new Failure(`This clone lacks the object ${args.at(-1)}.`);
    return output;
  });
}

/** The objects that `read` gets by running git with the arguments given to it. */
export function objectsFrom(read: (args: string[]) => Buffer): GitObjects {
  return {
    blob: (sha) => read(['cat-file', 'blob', sha]),
    tree: remembered((sha) => parseTree(read(['ls-tree', '--full-tree', '-lz', sha]))),
  };
}

function parseTree(listing: Buffer): Map<string, GitEntry> {
  const entries = new Map<string, GitEntry>();
  for (const row of listing.toString().split('\0').slice(0, -1)) {
    const tab = row.indexOf('\t');
    const [mode = '', , sha = '', size] = row.slice(0, tab).split(/ +/);
    entries.set(row.slice(tab + 1), { mode, sha, size: Number(size) || 0 });
  }
  return entries;
}
