import { readdirSync, statSync } from 'node:fs';
import { attempt } from '../../lib/attempt.js';
import { nativePath } from '../disk.js';

/** What is installed or cached there is nobody's own secret, and it is most of a project's files. */
const NOT_SEARCHED = new Set(
  `.git .hg .svn node_modules bower_components .pnpm-store .yarn .npm .venv venv site-packages
  __pycache__ .tox vendor Pods .gradle .m2 .cargo .rustup .terraform .next .nuxt .turbo .cache
  Library AppData`.split(/\s+/),
);

/** A folder of this many bytes has a thousand entries or so. */
const CROWDED = 16 * 1024;

/** In milliseconds. Some file systems keep times no finer. */
const CLOCK_SLACK = 2000;

export interface Reach {
  /** How many folders deep it goes below each start. */
  depth?: number;
  /** It opens no further folder once it has seen this many entries. */
  entries?: number;
  /** When these folders were last walked. The files of one that has not changed since are left out. */
  since?: number;
}

/** The files below some folders that `isWanted` picks, nearest first. It follows no link to a folder. */
export function filesBelow(
  starts: string[],
  isWanted: (path: string) => boolean,
  { depth = Infinity, entries = Infinity, since }: Reach = {},
): string[] {
  const files: string[] = [];
  const depths = new Map(starts.map((folder) => [folder, 0]));
  let seen = 0;

  // A map is walked in the order of insertion, so it serves as the queue.
  for (const [folder, level] of depths) {
    if (level > 0 && seen >= entries) break;
    const stats = since === undefined ? undefined : attempt(() => statSync(nativePath(folder)));
    const isKnown = stats !== undefined && stats.ctimeMs < Number(since) - CLOCK_SLACK;
    if (isKnown && stats.size > CROWDED) continue;

    const listed = attempt(() => readdirSync(nativePath(folder), { withFileTypes: true })) ?? [];
    // Opening a folder costs about as much as ten of its entries.
    seen += listed.length + 10;

    for (const entry of listed) {
      const path = `${folder === '/' ? '' : folder}/${entry.name}`;
      if (!entry.isDirectory()) {
        if (!isKnown && isWanted(path)) files.push(path);
      } else if (level < depth && !NOT_SEARCHED.has(entry.name) && !depths.has(path)) {
        depths.set(path, level + 1);
      }
    }
  }
  return files;
}
