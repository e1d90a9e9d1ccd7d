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
  '1.1.0': {
    'guard.mjs': '2fa7bd0faf61399c68fed4add8065c54afd7ca21c9ca123f87d9bf77d3b93f87',
    'contract-server.mjs': '21f814a7132b3164224980227c4372bd0dd40a195b86ea7eee8d536b0af1ded3',
    'presets/git.toml': '3a8fbeac78aed4565a04757a8da70e15b6c62e636850c896a4235da5adcbf86d',
    'presets/infrastructure.toml':
      'b86d5fc602aa70731041905ab4f895484c2fff232730307953916e1dcadd5c51',
    'presets/publish.toml': '051f682d9bb41c015004ed3cc86e784f6f559efb90ab7a0e4f9682e0740aa8d0',
    'presets/secrets.toml': '06dd826dd644f321ddcdf75a6f73527d8a559230f82928f9029aed24edef1d91',
    'presets/system.toml': 'f1874f8c00d11131783a48670c0d04ce4b5ea50639c4e4af98f69a1ccaf28785',
  },
};

/** The `judge` of a vendored file's entry: a release's intact copy is outdated, not edited. */
export function judgeVendored(name: VendoredFile): (current: Uint8Array) => 'outdated' | 'edited' {
  return (current) => {
    const known = Object.values(RELEASED).map((programs) => programs[name]);
    return known.includes(fingerprint(current)) ? 'outdated' : 'edited';
  };
}
