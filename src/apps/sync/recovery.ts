import { diskWorkspace } from '../../files/workspace/disk.js';
import { STAGED, STAGED_FIRST } from '../../files/workspace/staging.js';
import {
  MAX_FILE_MEBIBYTES,
  openWorkspace,
  type Workspace,
} from '../../files/workspace/workspace.js';
import type { Premise } from '../../files/workspace/write.js';
import { LOCK_FILE, POLICY_FILE } from '../../model/policy.js';
import { lockAt, readLock } from '../../plan/lock/read.js';

const OVERSIZED_LOCK_MEBIBYTES = 256;
const OVERSIZED_FILE_MEBIBYTES = 64;

/**
 * The project, for a command that writes to it. Release 1.0.0 could write files that are over the
 * limit on size, so here the lock and what it names may be larger, until they have been rewritten.
 */
export function workspaceToRewrite(directory: string): Workspace {
  const { tree, prefix } = diskWorkspace(directory);
  const workspace: Workspace = openWorkspace(tree, prefix, {
    oversizedLimit(file) {
      if (file.startsWith(LOCK_FILE)) return OVERSIZED_LOCK_MEBIBYTES;
      const isOurs = readLock(workspace).lock.files.has(file);
      return isOurs ? OVERSIZED_FILE_MEBIBYTES : MAX_FILE_MEBIBYTES;
    },
  });
  return workspace;
}

/**
 * What a plan rests on: the policy, the lock and the files in it, as they were read. A lock that a
 * killed run only staged adds its files, because that run's leftovers lie beside them.
 */
export function premisesOf(workspace: Workspace, others: Iterable<string> = []): Premise[] {
  const staged = [STAGED, STAGED_FIRST].map((ending) => lockAt(workspace, LOCK_FILE + ending));
  const recorded = [readLock(workspace), ...staged].flatMap(({ lock }) => [...lock.files.keys()]);

  return [...new Set([POLICY_FILE, LOCK_FILE, ...recorded, ...others])].flatMap((name) => {
    const [file, read] = [workspace.realPath(name), workspace.bytes(name)];
    if (file === undefined || read.status === 'refused') return [];
    return [{ file, before: read.status === 'read' ? read.content : undefined }];
  });
}
