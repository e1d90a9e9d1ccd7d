import type { VendoredProgram } from '../workspace/bundled.js';
import { fingerprint } from '../workspace/fingerprint.js';

/**
 * The fingerprints of the programs that each release copied into projects. It only grows, and
 * `scripts/release.mjs` writes it: see docs/releasing.md.
 */
export const RELEASED: Record<string, Record<VendoredProgram, string>> = {};

/** The `judge` of a vendored program's entry: a release's intact copy is outdated, not edited. */
export function judgeVendored(
  name: VendoredProgram,
): (current: Uint8Array) => 'outdated' | 'edited' {
  return (current) => {
    const known = Object.values(RELEASED).map((programs) => programs[name]);
    return known.includes(fingerprint(current)) ? 'outdated' : 'edited';
  };
}
