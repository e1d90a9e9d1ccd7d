// `cli/main.js` of a development build. Compiling is half of a command's time, and the tests start
// hundreds, so the first run of each command leaves its bytecode for the others.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const filename = fileURLToPath(new URL('program.cjs', import.meta.url));

// Beside the build, so that a copy of it, which may be edited, has no such folder.
const folder = `${path.resolve(filename, '../..')}.bytecode`;
const command = process.argv.slice(2, 4).filter((word) => /^[a-z]+$/.test(word));
const cache = path.join(folder, [process.version, ...command].join('-'));
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;

const text = `(function (module, require, ownUrl) {${fs.readFileSync(filename, 'utf8')}\n})`;
const script = new Script(text, { filename, cachedData });
const program = {};
script.runInThisContext()(program, createRequire(filename), import.meta.url);

if (!cachedData && command.length > 0 && fs.existsSync(folder)) {
  process.on('exit', () => {
    fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${cache}.${process.pid}`, cache);
  });
}

export const { main } = program.exports;
