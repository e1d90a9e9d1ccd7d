import fs from 'node:fs';
import { dirname } from 'node:path';

type Owner = Pick<fs.Stats, 'uid' | 'gid'>;

/** Only root may give a file away. Anyone else can still keep its group, if they are in it. */
export function giveTo({ uid, gid }: Owner, path: string): void {
  const made = fs.lstatSync(path);
  if (made.uid === uid && made.gid === gid) return;
  try {
    fs.lchownSync(path, isRoot() ? uid : made.uid, gid);
  } catch {
    // Not every file system has owners, nor every container all of them.
  }
}

/** What root makes in a user's folder is that user's, who could not change it otherwise. */
export function giveToFolderOwner(path: string): void {
  if (isRoot()) giveTo(fs.statSync(dirname(path)), path);
}

export function makeFolders(path: string): void {
  if (fs.existsSync(path)) return;
  makeFolders(dirname(path));
  fs.mkdirSync(path, { recursive: true });
  giveToFolderOwner(path);
}

function isRoot(): boolean {
  return process.geteuid?.() === 0;
}
