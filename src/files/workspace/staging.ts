import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { giveTo, giveToFolderOwner, makeFolders } from './ownership.js';

/** The name is fixed, so that the next run can find what a killed one left. */
export const STAGED = '.checkrein-tmp';
/** For the earlier content of a file that is written twice, as the lock is. */
export const STAGED_FIRST = `${STAGED}-first`;

/** Writes a file's next content beside it, with the owner and the mode of `model`, if there is one. */
export function stage(
  staged: string,
  content: Uint8Array,
  executable: boolean,
  model: fs.Stats | undefined,
): void {
  makeFolders(dirname(staged));
  // Removing first, and creating exclusively, means that a link of this name is never followed.
  fs.rmSync(staged, { force: true });
  // A private file's new content is private from its first byte.
  fs.writeFileSync(staged, content, {
    flag: 'wx',
    // Only a replacement has something to lose in a power cut, and waiting for the disk is slow.
    flush: model !== undefined,
    mode: model ? model.mode & 0o600 : executable ? 0o777 : 0o666,
  });
  if (!model) return giveToFolderOwner(staged);

  giveTo(model, staged);
  const runBits = executable ? model.mode & 0o111 || (model.mode & 0o444) >> 2 : 0;
  fs.chmodSync(staged, (model.mode & 0o666) | runBits);
}

/** What is staged for these files. The list may come from a file, so no link is followed. */
export function stagedFor(directory: string, files: string[]): string[] {
  const root = fs.realpathSync(directory);
  return files
    .flatMap((file) => [file + STAGED, file + STAGED_FIRST])
    .filter((file) => isFile(join(root, file)) && isWithin(root, dirname(file)));
}

function isFile(path: string): boolean {
  return fs.existsSync(path) && !fs.lstatSync(path).isDirectory();
}

function isWithin(root: string, folder: string): boolean {
  const path = join(root, folder);
  return !folder.split(/[\\/]/).includes('..') && fs.realpathSync(path) === path;
}

/** Clears away what is staged for these files, and the folders that held nothing else. */
export function discardStaged(directory: string, files: string[], spared = new Set(['.'])): void {
  for (const file of stagedFor(directory, files)) {
    fs.rmSync(join(directory, file), { force: true });
    removeEmptyFolders(directory, dirname(file), spared);
  }
}

export function removeEmptyFolders(directory: string, folder: string, spared: Set<string>): void {
  try {
    for (let path = folder; path !== '.' && !spared.has(path); path = dirname(path))
      fs.rmdirSync(join(directory, path));
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

/** The folder itself if it exists, or else the first above it that does. */
export function nearestFolder(directory: string, folder: string): string {
  const exists = folder === '.' || fs.existsSync(join(directory, folder));
  return exists ? folder : nearestFolder(directory, dirname(folder));
}
