import type { Release } from '../lib/release.js';

export type Level = 'full' | 'partial' | 'unsupported';

/** How far a harness goes in enforcing one rule, or in running one hook. */
export interface Support {
  level: Level;
  /** What enforces the rule, in a few words, or `none`. */
  mechanism: string;
  /** What gets past it or, when unsupported, why. Empty when there is nothing to say. */
  caveat: string;
  /** The release that corrected the rating to `unsupported`. */
  since?: Release;
}
