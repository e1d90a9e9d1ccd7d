// The program that `sync` copies to .checkrein/guard.mjs. A harness starts it as
// `node guard.mjs HARNESS [JOB]` with a payload on standard input, or imports it from a plugin.
import { readFileSync, writeSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Answer } from '../../guard/model.js';
import { attempt } from '../../lib/attempt.js';
import { failureTrap, maskOwnOutput, runHook, runMask } from './program.js';

const OWN_PATH = fileURLToPath(import.meta.url);
const ROOT = dirname(dirname(OWN_PATH));

/** For plugins. Files in users' projects call it, so its form is fixed. */
export function answer(harness: string, payload: unknown): Answer {
  return runHook(harness, payload, ROOT).answer;
}

/** Likewise. Gives the result with its credentials hidden, or undefined when it holds none. */
export function mask(harness: string, payload: unknown): unknown {
  return runMask(harness, payload, ROOT).reply;
}

/** Does one job, and gives what to print. */
function work(harness: string, job: string | undefined): string {
  switch (job) {
    case 'mask':
      return JSON.stringify(mask(harness, readPayload())) ?? '';
    case 'trap':
      return failureTrap(OWN_PATH);
    case 'own-output':
      maskOwnOutput(harness, ROOT);
      return '';
    default:
      return runHook(harness, readPayload(), ROOT).output;
  }
}

/** A pipe takes a long answer in parts, and may be full for a moment. */
function print(text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(1, bytes, done);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }
}

function readPayload(): unknown {
  // PowerShell may put a byte order mark first, which counts as white space.
  return attempt((): unknown => JSON.parse(readFileSync(0, 'utf8').trimStart()));
}

const [, started = '', harness = '', job] = process.argv;
if (basename(started) === basename(OWN_PATH)) {
  try {
    print(work(harness, job));
  } catch (error) {
    // Left to Node, the agent would be shown the whole minified line.
    writeSync(2, `checkrein: ${String(error)}\n`);
    process.exitCode = 2;
  }
}
