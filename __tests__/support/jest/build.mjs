import fs from 'node:fs';
import path from 'node:path';
import { bundleForDevelopment } from '../../../scripts/bundle-dev.mjs';
import { compileSource } from './source.mjs';

/** Builds the current source for one run of the tests. CHECKREIN_DIST may name other programs. */
export async function build(rootDir) {
  // A folder of its own, so that two runs at once leave each other alone.
  const folder = path.join(rootDir, `.build/test-${process.pid}`);
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));

  process.env.CHECKREIN_MODULES = path.join(folder, 'src');
  await compileSource(process.env.CHECKREIN_MODULES);

  if (process.env.CHECKREIN_DIST) return;
  process.env.CHECKREIN_FRESH_BUILD = path.join(folder, 'dist');
  await bundleForDevelopment(process.env.CHECKREIN_FRESH_BUILD);
}
