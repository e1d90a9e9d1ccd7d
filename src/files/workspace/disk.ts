import {
  lstatSync,
  opendirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { isAbsolute, join, relative, sep, dirname } from 'node:path';
import { once } from '../../lib/collections/remembered.js';
import { Failure } from '../../lib/failure.js';
import { commitWorkspace } from './commit.js';
import { localObjects } from './local-objects.js';
import { findGitRoot, readGit } from './git.js';
import { indexedRunBits } from './run-bits.js';
import { Unreadable, type Node, type Tree } from './tree.js';
import { openWorkspace, type Workspace } from './workspace.js';
import { trackedIn } from './tracked.js';

export function diskWorkspace(directory: string): Workspace {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`There is no folder ${directory}.`);
  }
  const root = realpathSync(directory);
  const below = withSlashes(relative(findGitRoot(root) ?? root, root));
  const prefix = below && `${below}/`;
  return openWorkspace(diskTree(root, prefix), prefix);
}

function diskTree(root: string, prefix: string): Tree {
  const reading = <Result>(path: string, read: (absolute: string) => Result): Result => {
    try {
      return read(join(root, path));
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (!code || !syscall) throw error;
      // To look at a name takes only the right to enter its folder.
      throw new Unreadable(syscall === 'lstat' ? path.replace(/\/?[^/]*$/, '') : path, code);
    }
  };

  const runBits = once(() => indexedRunBits(root));

  return {
    node(path) {
      const node = reading(path, diskNode);
      if (node?.kind !== 'file') return node;
      return { ...node, executable: runBits().get(path) ?? node.executable };
    },
    names: (path) => reading(path, (folder) => readdirSync(folder)),
    folders: (path, limit) => reading(path, (folder) => foldersIn(folder, limit)),
    bytes: (path) => reading(path, (file) => readFileSync(file)),
    ...trackedIn(root),
    ignores: (path) =>
      Boolean(readGit(root, ['ls-files', '-oi', '--exclude-standard', '--', path])?.length),
    history(paths, limit) {
      const listed = readGit(root, ['rev-list', `--max-count=${limit}`, 'HEAD', '--', ...paths]);
      const objects = localObjects(root);
      const commits = listed?.toString().split('\n').filter(Boolean) ?? [];
      return commits.map((commit) => commitWorkspace(objects, commit, prefix).tree);
    },
  };
}

function foldersIn(path: string, limit: number): string[] {
  const listing = opendirSync(path, { bufferSize: 256 });
  try {
    const folders: string[] = [];
    for (let count = 0; count <= limit; count++) {
      const entry = listing.readSync();
      if (!entry) return folders;
      if (entry.isDirectory()) folders.push(entry.name);
    }
    return [];
  } finally {
    listing.closeSync();
  }
}

function diskNode(path: string): Node | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return { kind: 'link', target: linkTarget(path) };
    if (stats?.isDirectory()) return { kind: 'folder' };
    // Reading a pipe or a device could block for ever, and git cannot hold one.
    if (!stats?.isFile()) return undefined;
    return { kind: 'file', size: stats.size, executable: (stats.mode & 0o100) !== 0 };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR' || code === 'ENAMETOOLONG') return undefined;
    throw error;
  }
}

/** Relative, so that an absolute link to a file of this same project stays inside it. */
function linkTarget(path: string): string {
  const target = readlinkSync(path);
  return withSlashes(isAbsolute(target) ? relative(dirname(path), target) : target);
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
