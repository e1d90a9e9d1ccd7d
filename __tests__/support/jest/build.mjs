import fs from 'node:fs';
import path from 'node:path';
import { bundleForDevelopment } from '../../../scripts/bundle-dev.mjs';

/** Builds the current source for one run of the tests, unless CHECKREIN_DIST names a build. */
export default async function build(_, { rootDir }) {
  if (process.env.CHECKREIN_DIST) return;
  // A folder of its own, so that two runs at once leave each other alone.
  const folder = path.join(rootDir, `.build/test-${process.pid}`);
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  await bundleForDevelopment(folder);
  process.env.CHECKREIN_FRESH_BUILD = folder;
}
