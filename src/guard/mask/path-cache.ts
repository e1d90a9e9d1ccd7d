import { cacheFolder, writeCached } from '../cache.js';
import { attempt, readText } from '../disk.js';
import { isPayload } from '../payload.js';

/** For this long, a new file may go unseen when it is far from every call. */
export const REWALK_SECONDS = 10;

/** It holds paths only, and never a value. */
export interface Walked {
  /** When the walk began, in milliseconds. */
  at: number;
  paths: string[];
}

/** What `walk` finds, or found a moment ago for the same `purpose`. */
export function recentPaths(purpose: string, walk: () => string[]): Walked {
  const folder = cacheFolder();
  const file = folder && `${folder}/guarded-${shortName(purpose)}.json`;
  const stored = file && attempt((): unknown => JSON.parse(readText(file) ?? ''));
  if (isPayload(stored) && stored.purpose === purpose && isRecent(stored)) return stored;

  const walked = { at: Date.now(), paths: walk() };
  if (file) attempt(() => writeCached(file, JSON.stringify({ purpose, ...walked })));
  return walked;
}

function isRecent(stored: { at?: unknown; paths?: unknown }): stored is Walked {
  const age = Date.now() - Number(stored.at);
  return age >= 0 && age < REWALK_SECONDS * 1000 && Array.isArray(stored.paths);
}

/** Loading node:crypto would cost more than all the rest. A clash only causes another walk. */
function shortName(text: string): string {
  let hash = 0;
  for (const byte of Buffer.from(text)) hash = (Math.imul(hash, 31) + byte) >>> 0;
  return hash.toString(36);
}
