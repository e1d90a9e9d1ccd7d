import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A program that checkrein ships for `sync` to copy into a project. */
export type VendoredProgram = 'guard.mjs' | 'contract-server.mjs';

export type VendoredFile = VendoredProgram | `presets/${string}.toml`;

/** Every bundle sits in a folder of its own under dist/, beside dist/vendored/. */
export function distFolder(): string {
  return dirname(dirname(fileURLToPath(import.meta.url)));
}

export function readVendored(name: VendoredFile): Uint8Array {
  return readFileSync(join(distFolder(), 'vendored', name));
}
