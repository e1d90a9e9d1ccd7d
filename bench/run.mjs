// The benchmark: `npm run bench -- [--dist FOLDER] [--rounds N] [--only PATTERN]`. It prints a
// Markdown table, and measures the Node that runs it. docs/figures.md has the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { casesFor } from './cases.mjs';
import { measure } from './measure.mjs';

const { values: options } = parseArgs({
  options: {
    dist: { type: 'string', default: 'dist' },
    rounds: { type: 'string', default: '15' },
    only: { type: 'string', default: '' },
  },
});
const ROUNDS = Number(options.rounds);
const LONG_ROUNDS = Math.ceil(ROUNDS / 5);
if (!Number.isInteger(ROUNDS) || ROUNDS < 1) throw new Error('--rounds takes a whole number.');

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
// Ctrl-C then ends only the measured process, whose failure leads to the clean-up above.
process.on('SIGINT', () => {});
const chosen = casesFor(path.resolve(options.dist), scratch).filter(({ name }) =>
  new RegExp(options.only).test(name),
);

const cpus = os.cpus();
const load = os.loadavg()[0].toFixed(1);
console.log(`Node ${process.versions.node}, ${cpus.length} × ${cpus[0]?.model}, load ${load}\n`);
row('Case', 'ms', 'Times `node -e 0`', 'Peak MiB', 'Target');
row('---', '--:', '--:', '--:', '---');

const results = new Map();
for (const one of chosen) {
  const result = measure(one.prepare(), one.long ? LONG_ROUNDS : ROUNDS);
  results.set(one.name, result);
  const { milliseconds, times, mebibytes } = result;
  row(
    one.name,
    milliseconds.toFixed(0),
    times.toFixed(1),
    mebibytes.toFixed(0),
    verdict(one, result),
  );
}

function verdict({ times, mebibytes, within: [factor, other] = [] }, result) {
  const against = (limit, found, text) => `${text}: ${found <= limit ? 'met' : '**missed**'}`;
  const growth = results.has(other) && result.times / results.get(other).times;
  return [
    times && against(times, result.times, `${times} times`),
    mebibytes && against(mebibytes, result.mebibytes, `${mebibytes} MiB`),
    growth && against(factor, growth, `grew ${growth.toFixed(1)}-fold, at most ${factor}`),
  ]
    .filter(Boolean)
    .join('; ');
}

function row(...cells) {
  console.log(`| ${cells.join(' | ')} |`);
}
