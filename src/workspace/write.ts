import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from '../failure.js';
import type { FileChange } from './tree.js';

/** The name is fixed, so a run that was killed leaves nothing that the next one will not reuse. */
const stagedPath = (path: string): string => `${path}.checkrein-tmp`;

/**
 * Applies changes in the order given. Every new content is first written beside its file, so a
 * full disk is met before anything is replaced, and each replacement is one atomic rename.
 */
export function writeChanges(directory: string, changes: FileChange[]): void {
  const pathOf = (change: FileChange): string => join(directory, change.file);
  const applied: FileChange[] = [];
  let current = changes[0];

  try {
    for (current of changes) stage(pathOf(current), current.content, current.executable);
    for (current of changes) {
      replace(pathOf(current), current.content);
      applied.push(current);
    }
  } catch (error) {
    for (const change of changes) discard(stagedPath(pathOf(change)));
    for (const change of applied.reverse()) {
      stage(pathOf(change), change.before, change.executable);
      replace(pathOf(change), change.before);
    }
    const cause = (error as NodeJS.ErrnoException).code ?? 'unknown error';
    throw new Failure(`Could not write ${current?.file} (${cause}). No file was changed.`);
  } finally {
    for (const change of changes) removeEmptyFolders(directory, dirname(change.file));
  }
}

function stage(path: string, content: Uint8Array | undefined, executable: boolean): void {
  if (!content) return;
  const staged = stagedPath(path);
  fs.mkdirSync(dirname(path), { recursive: true });
  // Removing first, and creating exclusively, means that a link of this name is never followed.
  fs.rmSync(staged, { force: true });
  fs.writeFileSync(staged, content, { flag: 'wx', flush: true, mode: executable ? 0o777 : 0o666 });

  const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined) return;
  const runBits = executable ? mode & 0o111 || (mode & 0o444) >> 2 : 0;
  fs.chmodSync(staged, (mode & 0o666) | runBits);
}

function replace(path: string, content: Uint8Array | undefined): void {
  if (content) fs.renameSync(stagedPath(path), path);
  else fs.rmSync(path, { force: true });
}

function discard(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch {
    // It was never staged, or has already taken its file's place.
  }
}

function removeEmptyFolders(directory: string, folder: string): void {
  try {
    for (let path = folder; path !== '.'; path = dirname(path)) fs.rmdirSync(join(directory, path));
  } catch {
    // The first folder that still holds something ends the climb.
  }
}
