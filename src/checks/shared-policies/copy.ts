import { posix } from 'node:path';
import { filesUsed, type Walk } from '../../policy/includes/walk.js';
import { POLICY_FILE, type SharedInclude, type SharedPin } from '../../model/policy.js';
import { readCopy } from '../../policy/includes/shared-includes.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';

export interface CopiedFile {
  content: Uint8Array;
  executable: boolean;
}

/** By each file's path in the project. */
export type SharedCopy = Map<string, CopiedFile>;

/**
 * What the project's copy must hold: the files that the policy uses in `published`, and no others.
 * It is empty when the repository has nothing at the include's path.
 */
export function copyOf({ folder, path }: SharedInclude, published: Workspace): SharedCopy {
  const used = filesUsed(readPublished(published, path));

  return new Map(
    used.flatMap((file): [string, CopiedFile][] => {
      const read = published.bytes(file);
      return read.status === 'read' ? [[posix.join(folder, file), read]] : [];
    }),
  );
}

/** Reads the shared policy at `path` among the files of its origin. */
export function readPublished(published: Workspace, path: string): Walk {
  return readCopy(published, { folder: '', path }, { file: POLICY_FILE });
}

/** The changes that put `copy` in the place of the include's pinned files, for an overlay. */
export function replacingCopy({ pin }: SharedInclude, copy: SharedCopy): FileChange[] {
  const gone = Object.keys(pin?.files ?? {}).filter((file) => !copy.has(file));
  return [
    ...gone.map((file) => ({ file, executable: false })),
    ...[...copy].map(([file, { content, executable }]) => ({ file, content, executable })),
  ];
}

export function fingerprintsOf(copy: SharedCopy): SharedPin['files'] {
  return Object.fromEntries([...copy].map(([file, { content }]) => [file, fingerprint(content)]));
}

/** The files in which two sets of fingerprints differ. */
export function differingFiles(one: SharedPin['files'], other: SharedPin['files']): string[] {
  return Object.keys({ ...one, ...other }).filter((file) => one[file] !== other[file]);
}
