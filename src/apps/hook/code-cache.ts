import fs from 'node:fs';
import os from 'node:os';
import { Script } from 'node:vm';
import { cacheFolder, writeCached } from '../../guard/cache.js';
import { attempt } from '../../lib/attempt.js';

/** What a program may `require`. */
const MODULES: Record<string, unknown> = { 'node:fs': fs, 'node:os': os };

interface Program {
  rehearse(): void;
}

/**
 * Runs the CommonJS text of a program, and keeps V8's bytecode for it in the user's cache folder.
 * Compiling is over half of what a hook call would add to Node's own start. Node's compile cache
 * does not help, as it stores no function that is compiled on first use.
 *
 * `hash` is that of `text`, since V8 compares only its length.
 */
export function loadCached(text: string, hash: string): Program {
  const folder = keepsBytecode() ? cacheFolder() : undefined;
  // Each job runs other code, and only what has run is kept.
  const job = process.argv.includes('mask') ? 'mask' : 'guard';
  const file = folder && `${folder}/${job}-${hash}-${process.version}-${process.arch}.bin`;
  const cachedData = file && fs.existsSync(file) ? attempt(() => fs.readFileSync(file)) : undefined;

  const script = new Script(text, { cachedData, filename: 'guard.mjs' });
  const start = script.runInThisContext() as (require: (name: string) => unknown) => Program;
  const program = start((name) => MODULES[name]);

  if (file && (!cachedData || script.cachedDataRejected)) {
    // Without its cache the guard is only slower.
    process.once('exit', () => attempt(() => save(file, script, program)));
  }
  return program;
}

/** Not in a runtime that only imitates Node, or when the user has switched such caches off. */
function keepsBytecode(): boolean {
  return !process.env.NODE_DISABLE_COMPILE_CACHE && !process.versions.bun;
}

function save(file: string, script: Script, program: Program): void {
  program.rehearse();
  writeCached(file, script.createCachedData());
}
