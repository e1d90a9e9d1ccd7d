import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { attempt } from '../lib/attempt.js';

/** Where the guard keeps what only makes it faster. None for a user with no home folder. */
export function cacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return attempt(() => `${XDG_CACHE_HOME || LOCALAPPDATA || `${homedir()}/.cache`}/checkrein`);
}

/** Writes a file of `cacheFolder`. Hooks run side by side, and none may see half a file. */
export function writeCached(file: string, content: string | Uint8Array): void {
  mkdirSync(file.slice(0, file.lastIndexOf('/')), { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
