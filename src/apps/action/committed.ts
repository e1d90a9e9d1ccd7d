import { commitWorkspace } from '../../files/workspace/commit.js';
import { localObjects } from '../../files/workspace/local-objects.js';
import { readGit } from '../../files/workspace/git.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange, Tree } from '../../files/workspace/tree.js';
import { openWorkspace, type Workspace } from '../../files/workspace/workspace.js';
import type { Checkout, ProjectFolder } from './checkout.js';

/**
 * Judges a project as it is committed, so that an earlier step which ran `sync` hides no drift.
 * Reading a commit takes a git process for each file, so the disk is judged first. Git is then
 * asked about just the files that were read, and only if one differs is the project judged again.
 */
export async function asCommitted<Result>(
  { root, commit }: Checkout,
  { directory, disk }: ProjectFolder,
  judge: (workspace: Workspace) => Promise<Result>,
): Promise<{ result: Result; uncommitted: string[] }> {
  const read = new Set<string>();
  const result = await judge(openWorkspace(watched(disk.tree, read), disk.prefix));
  if (commit === undefined) return { result, uncommitted: [] };

  const topLevel = new Set([...read].flatMap((path) => path.split('/', 1)).filter(Boolean));
  const uncommitted = differing(directory, disk.prefix, [...topLevel]).filter((file) =>
    read.has(file),
  );
  if (uncommitted.length === 0) return { result, uncommitted };

  const committed = commitWorkspace(localObjects(root), commit, disk.prefix);
  const reverts = differing(directory, disk.prefix, ['.']).map((file) => revert(committed, file));
  return {
    result: await judge(withChanges(disk, reverts)),
    uncommitted: uncommitted.map((file) => disk.prefix + file),
  };
}

function watched(tree: Tree, read: Set<string>): Tree {
  return {
    ...tree,
    node(path) {
      read.add(path);
      return tree.node(path);
    },
  };
}

/** The files under these paths that are modified, deleted or untracked, relative to the project. */
function differing(directory: string, prefix: string, paths: string[]): string[] {
  const options = ['--porcelain', '-z', '--no-renames', '-uall', '--ignore-submodules'];
  const rows = readGit(directory, ['status', ...options, '--', ...paths])
    ?.toString()
    .split('\0');
  return (rows ?? []).filter(Boolean).map((row) => row.slice('XY '.length + prefix.length));
}

function revert(committed: Workspace, file: string): FileChange {
  const read = committed.bytes(file);
  if (read.status !== 'read') return { file, executable: false };
  return { file, content: read.content, executable: read.executable };
}
