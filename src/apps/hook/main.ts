// The program that `sync` copies to .checkrein/guard.mjs. A harness starts it as
// `node guard.mjs HARNESS` with a payload on standard input, or imports it from a plugin.
import { readFileSync, writeSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Answer } from '../../guard/model.js';
import { runHook } from './program.js';

const OWN_PATH = fileURLToPath(import.meta.url);
const ROOT = dirname(dirname(OWN_PATH));

/** For plugins. Files in users' projects call it, so its form is fixed. */
export function answer(harness: string, payload: unknown): Answer {
  return runHook(harness, payload, ROOT).answer;
}

function readPayload(): unknown {
  try {
    // PowerShell may put a byte order mark first, which counts as white space.
    return JSON.parse(readFileSync(0, 'utf8').trimStart());
  } catch {
    return undefined;
  }
}

const [, started = '', harness = ''] = process.argv;
if (basename(started) === basename(OWN_PATH)) {
  try {
    writeSync(1, runHook(harness, readPayload(), ROOT).output);
  } catch (error) {
    // Left to Node, the agent would be shown the whole minified line.
    writeSync(2, `checkrein: ${String(error)}\n`);
    process.exitCode = 2;
  }
}
