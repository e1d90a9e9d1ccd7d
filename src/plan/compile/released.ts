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
    'guard.mjs': '131389021fff5550a901bfe233820f76bfebb9b5b4689a0d2708a41b3a2d56fe',
    'contract-server.mjs': '83b4a235eb3a10c2005c31467e7cb7b458af819b4233a66f4a7045097d8c7b99',
    'presets/git.toml': 'fc0aff46acce5daf8e34e233f3a853dfcb23cbd7ddaede0fb49c79415d77fa2e',
    'presets/infrastructure.toml':
      'b86d5fc602aa70731041905ab4f895484c2fff232730307953916e1dcadd5c51',
    'presets/publish.toml': '051f682d9bb41c015004ed3cc86e784f6f559efb90ab7a0e4f9682e0740aa8d0',
    'presets/secrets.toml': '57c3ddd5c4794602d7e9313e3752ca59df57cf3962ffda6e1425a6d54a9c1415',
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
