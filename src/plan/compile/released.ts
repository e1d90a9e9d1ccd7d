import type { VendoredFile } from '../../files/workspace/bundled.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';

/**
 * The fingerprints of the programs and presets that each release copied into projects. It only grows, and
 * `scripts/release.mjs` writes it: see docs/releasing.md.
 */
export const RELEASED: Record<string, Partial<Record<VendoredFile, string>>> = {
  '1.0.0': {
    'guard.mjs': 'b3ab7371442fdf2451e4afbba6a64f3d4112eeaf5192cba8ca504a064fe9a53d',
    'contract-server.mjs': '411896b47ececefc706eed128befa66f0b7a53358b46ae1a91bee7201382f3a2',
  },
};

/** The `judge` of a vendored file's entry: a release's intact copy is outdated, not edited. */
export function judgeVendored(name: VendoredFile): (current: Uint8Array) => 'outdated' | 'edited' {
  return (current) => {
    const known = Object.values(RELEASED).map((programs) => programs[name]);
    return known.includes(fingerprint(current)) ? 'outdated' : 'edited';
  };
}
