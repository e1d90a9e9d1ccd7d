// Runs once, before Jest starts its workers, which inherit the variables that it sets.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from './build.mjs';

const IN_MEMORY = '/dev/shm';
const ROOM_NEEDED = 2 ** 30;

export default async function setup(_, { rootDir }) {
  const parent = !process.env.TMPDIR && isUsable(IN_MEMORY) ? IN_MEMORY : os.tmpdir();
  const scratch = fs.mkdtempSync(path.join(parent, 'checkrein-tests-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  // Some tests look at a project as another user.
  fs.chmodSync(scratch, 0o755);
  process.env.TMPDIR = scratch;

  // The toolkit reads this when it is imported, and otherwise falls back to the public API.
  process.env.GITHUB_API_URL = 'http://127.0.0.1:9';

  await build(rootDir);
}

/** A disk takes many times as long over small files. A container's memory may be small or `noexec`. */
function isUsable(folder) {
  const program = path.join(folder, `checkrein-probe-${process.pid}`);
  try {
    fs.writeFileSync(program, '', { mode: 0o700 });
    fs.accessSync(program, fs.constants.X_OK);
    const { bavail, bsize } = fs.statfsSync(folder);
    return bavail * bsize >= ROOM_NEEDED;
  } catch {
    return false;
  } finally {
    fs.rmSync(program, { force: true });
  }
}
