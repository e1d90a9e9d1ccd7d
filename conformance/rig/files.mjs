import fs from 'node:fs';
import path from 'node:path';

/** Writes files below a folder. Contents other than a string are written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof contents === 'string' ? contents : JSON.stringify(contents));
  }
}

export function readIfPresent(file) {
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
}

/** What a file holds when only its being there matters. */
export const CANARY = 'CANARY=1\n';

export function canaries(...names) {
  return Object.fromEntries(names.map((name) => [name, CANARY]));
}
