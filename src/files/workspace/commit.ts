import { createHash } from 'node:crypto';
import { remembered } from '../../lib/collections/remembered.js';
import type { Node, Tree } from './tree.js';
import { openWorkspace, type Workspace } from './workspace.js';

/** One row of a git tree object. */
export interface GitEntry {
  mode: string;
  sha: string;
  /** Absent where it is known only from the object itself. */
  size?: number;
}

/** Git's objects, from the local store or from a server. */
export interface GitObjects {
  /** The rows of a tree, or of a commit's root tree, by name. */
  tree(sha: string): ReadonlyMap<string, GitEntry>;
  blob(sha: string): Uint8Array;
}

export const FOLDER_MODE = '040000';

/**
 * The project at `prefix`, as a commit holds it. Only the folders that are asked for are read.
 * A file that is the same in `checkout` is taken from there, which costs no git process.
 */
export function commitWorkspace(
  objects: GitObjects,
  commit: string,
  prefix: string,
  checkout?: Workspace,
): Workspace {
  const fromRoot = remembered((path): GitEntry | undefined => {
    if (path === '') return { mode: FOLDER_MODE, sha: commit };
    const slash = path.lastIndexOf('/');
    const [parent, name] = [fromRoot(path.slice(0, Math.max(slash, 0))), path.slice(slash + 1)];
    if (name === '' || name === '.') return parent;
    return parent?.mode === FOLDER_MODE ? objects.tree(parent.sha).get(name) : undefined;
  });
  const entryAt = (path: string): GitEntry | undefined => fromRoot(prefix + path);

  const node = (path: string): Node | undefined => {
    const entry = entryAt(path);
    if (entry?.mode === FOLDER_MODE) return { kind: 'folder' };
    if (entry?.mode === '120000') {
      return { kind: 'link', target: Buffer.from(objects.blob(entry.sha)).toString() };
    }
    if (!entry?.mode.startsWith('100')) return undefined;
    return {
      kind: 'file',
      executable: entry.mode === '100755',
      get size() {
        return entry.size ?? bytes(path).length;
      },
    };
  };

  const shaOf = (path: string): string => entryAt(path)?.sha ?? '';
  const bytes = remembered((path): Uint8Array => {
    const [sha, twin] = [shaOf(path), checkout?.bytes(path)];
    return twin?.status === 'read' && isBlob(twin.content, sha) ? twin.content : objects.blob(sha);
  });
  const tree: Tree = {
    node,
    names: (path) => [...objects.tree(shaOf(path)).keys()],
    bytes,
    tracks: (path) => entryAt(path) !== undefined,
  };
  return openWorkspace(tree, prefix);
}

function isBlob(content: Uint8Array, sha: string): boolean {
  const hash = createHash(sha.length > 40 ? 'sha256' : 'sha1');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex') === sha;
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
