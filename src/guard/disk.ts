import { readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { attempt } from '../lib/attempt.js';
import { baseName, parentOf, resolvePath } from '../lib/portable-path.js';
import type { FileView, Site } from '../model/meaning/actions.js';

/** Bounds the work on links that lead in a circle. */
const MAX_LINKS = 40;
/** Linux and macOS open no longer path, so its links need no following. */
const MAX_PATH = 4096;

/** What cannot be looked at is judged by its name alone. */
const DISK: FileView = {
  realPath: (path) => (path.length > MAX_PATH ? path : realPath(path, { linksLeft: MAX_LINKS })),
  kind(path) {
    const stats = attempt(() => statSync(nativePath(path), { throwIfNoEntry: false }));
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  },
  list: (folder) => attempt(() => readdirSync(nativePath(folder))) ?? [],
  text: readText,
};

/** A site on this machine. `root` is absolute, and `cwd` may be relative to it. */
export function diskSite(root: string, cwd = root): Site {
  const portableRoot = resolvePath('/', root);
  return {
    root: portableRoot,
    cwd: resolvePath(portableRoot, cwd),
    home: resolvePath('/', homedir()),
    temp: resolvePath('/', tmpdir()),
    files: DISK,
  };
}

export function readText(path: string): string | undefined {
  return attempt(() => readFileSync(nativePath(path), 'utf8'));
}

/** A path that does not exist yet still has a real folder, and may be a link to nothing. */
function realPath(path: string, budget: { linksLeft: number }): string {
  // The native form also gives a name its true case, on file systems that ignore case.
  const real = attempt(() => realpathSync.native(nativePath(path)));
  if (real !== undefined) return resolvePath('/', real);
  if (parentOf(path) === path) return path;

  const folder = realPath(parentOf(path), budget);
  const entry = resolvePath(folder, baseName(path));
  const target = attempt(() => readlinkSync(nativePath(entry)));
  if (target === undefined || budget.linksLeft-- <= 0) return entry;
  return realPath(resolvePath(folder, target), budget);
}

export function nativePath(path: string): string {
  return process.platform === 'win32' ? path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : path;
}
