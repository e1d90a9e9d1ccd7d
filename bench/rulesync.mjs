import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const VERSION = '17.0.0';
const FOLDER = fileURLToPath(new URL(`../.build/rulesync-${VERSION}`, import.meta.url));

/** The path of rulesync's program. The first call installs it, apart from our own packages. */
export function rulesyncProgram() {
  const program = path.join(FOLDER, 'node_modules/rulesync/dist/cli/index.js');
  if (!fs.existsSync(program)) {
    fs.mkdirSync(FOLDER, { recursive: true });
    const flags = '--prefix . --ignore-scripts --no-audit --no-fund --loglevel error';
    execSync(`npm install ${flags} rulesync@${VERSION}`, { cwd: FOLDER, stdio: ['ignore', 2, 2] });
  }
  return program;
}
