import { posix } from 'node:path';
import { Failure } from '../../lib/failure.js';
import { SHARED_FOLDER } from '../../model/policy.js';
import { isInside } from '../../policy/paths.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { SharedCopy } from '../../checks/shared-policies/copy.js';

/**
 * The changes that leave exactly `wanted` in the folder of the copies, apart from the `kept`
 * folders. What to delete is found by listing that folder, never from the lock, which anyone can edit.
 */
export function copyChanges(
  workspace: Workspace,
  wanted: SharedCopy,
  kept: string[],
): FileChange[] {
  const { tree } = workspace;
  requirePlainPath(workspace, SHARED_FOLDER);

  const deletions = filesBelow(workspace, SHARED_FOLDER)
    .filter((file) => !wanted.has(file) && !kept.some((folder) => isInside(file, folder)))
    .map((file) => ({ file, before: tree.bytes(file), executable: false }));

  const writes = [...wanted].flatMap(([file, { content, executable }]): FileChange[] => {
    requirePlainPath(workspace, file);
    const read = workspace.bytes(file);
    if (read.status === 'refused' || (read.status === 'absent' && read.blockedBy)) {
      throw new Failure(
        `Something stands in the way of ${file}. Delete ${SHARED_FOLDER} and run this again.`,
      );
    }
    if (read.status === 'absent') return [{ file, content, executable }];
    if (fingerprint(read.content) === fingerprint(content)) return [];
    return [{ file, before: read.content, content, executable }];
  });
  return [...writes, ...deletions];
}

function requirePlainPath(workspace: Workspace, path: string): void {
  if (workspace.realPath(path) === path) return;
  throw new Failure(
    `${path} is reached through a link, so no copy is written there. Remove the link.`,
  );
}

/** Links are not followed. */
function filesBelow(workspace: Workspace, path: string): string[] {
  const kind = workspace.tree.node(path)?.kind;
  if (kind !== 'folder') return kind === 'file' ? [path] : [];
  return workspace.names(path).flatMap((name) => filesBelow(workspace, posix.join(path, name)));
}
