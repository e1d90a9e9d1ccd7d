import { attempt } from '../../lib/attempt.js';
import { cacheFolder, writeCached } from '../cache.js';
import { readText } from '../disk.js';
import { isPayload } from '../payload.js';

/** A walk holds for 100 times as long as it took, so that a small project is always up to date. */
const PATIENCE = 100;
/** In milliseconds. For this long at most, a new file goes unseen when it is far from every call. */
const LONGEST_WAIT = 30_000;

/** It holds paths only, and never a value. */
export interface Walked {
  /** When the walk began, in milliseconds. */
  at: number;
  /** How long it may be used. */
  lasts: number;
  paths: string[];
}

/** What `walk` finds, or found a moment ago for the same `purpose`. */
export function recentPaths(purpose: string, walk: () => string[]): Walked {
  const folder = cacheFolder();
  const file = folder && `${folder}/guarded-${shortName(purpose)}.json`;
  const stored = file && attempt((): unknown => JSON.parse(readText(file) ?? ''));
  if (isPayload(stored) && stored.purpose === purpose && isRecent(stored)) return stored;

  const at = Date.now();
  const paths = walk();
  const walked = { at, lasts: Math.min((Date.now() - at) * PATIENCE, LONGEST_WAIT), paths };
  if (file) attempt(() => writeCached(file, JSON.stringify({ purpose, ...walked })));
  return walked;
}

function isRecent(stored: Partial<Record<keyof Walked, unknown>>): stored is Walked {
  const age = Date.now() - Number(stored.at);
  return age >= 0 && age < Number(stored.lasts) && Array.isArray(stored.paths);
}

/** Loading node:crypto would cost more than all the rest. A clash only causes another walk. */
function shortName(text: string): string {
  let hash = 0;
  for (const byte of Buffer.from(text)) hash = (Math.imul(hash, 31) + byte) >>> 0;
  return hash.toString(36);
}
