// The benchmark: `npm run bench -- [--dist FOLDER] [--against FOLDER|REF] [--rounds N] [--only PATTERN]`.
// It prints a Markdown table, and measures the Node that runs it. docs/figures.md has the method.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { casesFor } from './cases.mjs';
import { measure } from './measure.mjs';

const { values: options } = parseArgs({
  options: {
    dist: { type: 'string', default: 'dist' },
    against: { type: 'string' },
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

// Each build syncs projects of its own, since an older release refuses the files of a newer one.
const cases = casesFor(path.resolve(options.dist), path.join(scratch, 'this'));
const otherCases =
  options.against && casesFor(buildAt(options.against), path.join(scratch, 'other'));

const COLUMNS = [
  ['ms', ({ milliseconds }) => milliseconds.toFixed(0)],
  ['Times `node -e 0`', ({ times }) => times.toFixed(1)],
  ['Peak MiB', ({ mebibytes }) => mebibytes.toFixed(0)],
];
if (otherCases) {
  COLUMNS.push(
    ['Other: times `node -e 0`', ({ other }) => other?.times.toFixed(1)],
    ['Other: peak MiB', ({ other }) => other?.mebibytes.toFixed(0)],
    ["Share of the other's time", ({ other }) => other?.ratio.toFixed(2)],
  );
}

const cpus = os.cpus();
const load = os.loadavg()[0].toFixed(1);
console.log(`Node ${process.versions.node}, ${cpus.length} × ${cpus[0]?.model}, load ${load}\n`);
row('Case', ...COLUMNS.map(([title]) => title), 'Target');
row('---', ...COLUMNS.map(() => '--:'), '---');

const results = new Map();
for (const [index, one] of cases.entries()) {
  if (!new RegExp(options.only).test(one.name)) continue;
  const other = otherCases && !one.alone ? otherCases[index].prepare() : undefined;
  const result = measure(one.prepare(), one.long ? LONG_ROUNDS : ROUNDS, other);
  results.set(one.name, result);
  row(one.name, ...COLUMNS.map(([, cell]) => cell(result)), verdict(one, result));
}

/** A folder that holds a build, or else the dist/ of a commit. */
function buildAt(place) {
  if (fs.existsSync(path.join(place, 'cli/index.js'))) return path.resolve(place);
  const archive = path.join(scratch, 'dist.tar');
  execFileSync('git', ['archive', '--output', archive, '--end-of-options', place, 'dist']);
  execFileSync('tar', ['-xf', archive], { cwd: scratch });
  return path.join(scratch, 'dist');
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
