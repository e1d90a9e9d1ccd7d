import { posix } from 'node:path';
import { remembered } from '../../lib/collections/remembered.js';
import { ignoreList, type IgnoreList } from '../../lib/matching/ignore-list.js';
import type { Workspace } from './workspace.js';
import { STAGED } from './staging.js';

/** What systems and package managers leave behind, whether or not the project ignores it. */
const LITTER = new Set(['.git', '.DS_Store', 'Thumbs.db', '__pycache__', 'node_modules', '.venv']);

/** Tells whether something in `folder` exists on this machine only. Both are real paths. */
export type LocalTest = (path: string, folder: string) => boolean;

export function isLitter(name: string): boolean {
  return LITTER.has(name) || name.endsWith(STAGED);
}

/** Goes by the project's `.gitignore` files, so that a laptop and a fresh checkout agree. */
export function localTest(workspace: Workspace): LocalTest {
  const listIn = remembered((folder) => readIgnoreFile(workspace, folder));
  const isIgnored = (path: string): boolean => {
    const names = path.split('/');
    const ending = workspace.kind(path) === 'folder' ? '/' : '';
    return names.some((_, depth) =>
      listIn(names.slice(0, depth).join('/'))?.(names.slice(depth).join('/') + ending),
    );
  };

  // Of a folder that is ignored as a whole, git says nothing that tells its files apart.
  return (path, folder) => isIgnored(path) && !isIgnored(folder) && !workspace.tree.tracks(path);
}

function readIgnoreFile(workspace: Workspace, folder: string): IgnoreList<true> | undefined {
  const read = workspace.text(posix.join(folder, '.gitignore'));
  if (read.status !== 'read') return undefined;

  const lines = read.content.replace(/^\uFEFF/, '').split('\n');
  return ignoreList(
    lines
      .map((line) => line.trimEnd())
      .filter((pattern) => pattern !== '' && !pattern.startsWith('#'))
      .map((pattern) => ({ pattern, ruling: true })),
  );
}
