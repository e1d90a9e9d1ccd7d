import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from '../../lib/failure.js';
import type { FileChange } from './tree.js';

/** The name is fixed, so that the next run can find what a killed one left. */
export const STAGED = '.checkrein-tmp';

/**
 * Applies changes in the order given. Every new content is first written beside its file, so a
 * full disk is met before anything is replaced, and each replacement is one atomic rename.
 */
export function writeChanges(directory: string, changes: FileChange[]): void {
  const pathOf = (change: FileChange): string => join(directory, change.file);
  // A file may be written twice, as the lock is: first and last.
  const lastWrites = new Set(new Map(changes.map((change) => [change.file, change])).values());
  const stagedOf = (change: FileChange): string =>
    pathOf(change) + (lastWrites.has(change) ? STAGED : `${STAGED}-first`);
  const applied: FileChange[] = [];
  const folders = new Set(changes.map(({ file }) => dirname(file)));
  const existing = new Set([...folders].map((folder) => nearestFolder(directory, folder)));
  let current = changes[0];

  try {
    for (current of changes)
      stage(pathOf(current), stagedOf(current), current.content, current.executable);
    for (current of changes) {
      replace(pathOf(current), stagedOf(current), current.content);
      applied.push(current);
    }
  } catch (error) {
    for (const change of changes) discard(stagedOf(change));
    for (const change of applied.reverse()) {
      stage(pathOf(change), stagedOf(change), change.before, change.executable);
      replace(pathOf(change), stagedOf(change), change.before);
    }
    for (const folder of folders) removeEmptyFolders(directory, folder, existing);
    const cause = (error as NodeJS.ErrnoException).code ?? 'unknown error';
    throw new Failure(`Could not write ${current?.file} (${cause}). No file was changed.`);
  }
  for (const folder of folders) removeEmptyFolders(directory, folder, new Set(['.']));
}

/** Clears away what a killed run staged for these files. */
export function discardStaged(directory: string, files: string[]): void {
  for (const file of files) {
    for (const ending of [STAGED, `${STAGED}-first`]) discard(join(directory, file) + ending);
  }
}

function stage(
  path: string,
  staged: string,
  content: Uint8Array | undefined,
  executable: boolean,
): void {
  if (!content) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  // Removing first, and creating exclusively, means that a link of this name is never followed.
  fs.rmSync(staged, { force: true });
  const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
  // A private file's new content is private from its first byte.
  fs.writeFileSync(staged, content, {
    flag: 'wx',
    // Only a replacement has something to lose in a power cut, and waiting for the disk is slow.
    flush: mode !== undefined,
    mode: mode ?? (executable ? 0o777 : 0o666),
  });
  if (mode === undefined) return;

  const runBits = executable ? mode & 0o111 || (mode & 0o444) >> 2 : 0;
  fs.chmodSync(staged, (mode & 0o666) | runBits);
}

function replace(path: string, staged: string, content: Uint8Array | undefined): void {
  if (content) fs.renameSync(staged, path);
  else fs.rmSync(path, { force: true });
}

function discard(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch {
    // It was never staged, or has already taken its file's place.
  }
}

/** The folder itself if it exists, or else the first above it that does. */
function nearestFolder(directory: string, folder: string): string {
  const exists = folder === '.' || fs.existsSync(join(directory, folder));
  return exists ? folder : nearestFolder(directory, dirname(folder));
}

function removeEmptyFolders(directory: string, folder: string, spared: Set<string>): void {
  try {
    for (let path = folder; !spared.has(path); path = dirname(path))
      fs.rmdirSync(join(directory, path));
  } catch {
    // The first folder that still holds something ends the climb.
  }
}
