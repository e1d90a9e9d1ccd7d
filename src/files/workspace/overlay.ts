import { posix } from 'node:path';
import type { FileChange, Node, Tree } from './tree.js';
import { openWorkspace, type Workspace } from './workspace.js';

/** The project as it would be after these changes, with nothing written. */
export function withChanges(workspace: Workspace, changes: FileChange[]): Workspace {
  const { tree } = workspace;
  const changed = new Map(changes.map((change) => [change.file, change]));
  const added = addedNames(changes);

  const node = (path: string): Node | undefined => {
    const change = changed.get(path);
    if (!change) return tree.node(path) ?? (added.has(path) ? { kind: 'folder' } : undefined);
    const { content, executable } = change;
    return content && { kind: 'file', size: content.length, executable };
  };

  const overlay: Tree = {
    node,
    names(path) {
      const before = tree.node(path)?.kind === 'folder' ? tree.names(path) : [];
      const names = new Set([...before, ...(added.get(path) ?? [])]);
      return [...names].filter((name) => node(posix.join(path, name)) !== undefined);
    },
    bytes: (path) => changed.get(path)?.content ?? tree.bytes(path),
    tracks: (path) => tree.tracks(path),
  };
  return openWorkspace(overlay, workspace.prefix);
}

/** Changes that follow each other, as one change for each file. */
export function inSequence(...steps: FileChange[][]): FileChange[] {
  const changes = new Map<string, FileChange>();
  for (const change of steps.flat()) {
    const { before } = changes.get(change.file) ?? change;
    changes.set(change.file, { ...change, before });
  }
  return [...changes.values()];
}

/** For each folder, the names in it that lead to a written file. */
function addedNames(changes: FileChange[]): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const { file } of changes.filter((change) => change.content)) {
    file.split('/').forEach((name, depth, names) => {
      const folder = names.slice(0, depth).join('/');
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(name));
    });
  }
  return folders;
}
