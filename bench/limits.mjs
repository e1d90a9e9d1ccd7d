// Tries each limit at its value and one above it, with a heap of 1 GB. At the limit `sync` and `check`
// have to finish, and above it `sync` has to refuse, write nothing and name the limit.
//
//   node bench/limits.mjs [--dist FOLDER] [CASE...]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { LIMIT_CASES } from './limit-cases.mjs';

const { values, positionals } = parseArgs({
  options: { dist: { type: 'string', default: 'dist' } },
  allowPositionals: true,
});
const cli = path.resolve(values.dist, 'cli/index.js');

function run(cwd, command) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--max-old-space-size=1024', cli, command],
    { cwd, encoding: 'utf8', maxBuffer: Infinity },
  );
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  return { status, seconds, output: (stdout + stderr).replace(/\s+/g, ' ') };
}

/** Runs `use` in a project of that size. One that includes shared policies is its own origin. */
function inProject({ make, fetches }, size, use) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-limit-'));
  const git = (...args) => execFileSync('git', args, { cwd: root });
  try {
    git('init', '--quiet', '--initial-branch=main');
    for (const [file, content] of Object.entries(make(size, pathToFileURL(root).href))) {
      const target = path.join(root, file);
      fs.mkdirSync(file.endsWith('/') ? target : path.dirname(target), { recursive: true });
      if (!file.endsWith('/')) fs.writeFileSync(target, content);
    }
    if (fetches) {
      git('add', '--all');
      git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Rules');
      run(root, 'update');
    }
    return use(root);
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

console.log('| Limit | Value | `sync` at it, s | `check` at it, s | Refusal above it, s |');
console.log('| --- | --: | --: | --: | --: |');
for (const name of positionals.length > 0 ? positionals : Object.keys(LIMIT_CASES)) {
  const one = LIMIT_CASES[name];
  const { limit, named = String(limit) } = one;
  const under = inProject(one, limit, (root) => [run(root, 'sync'), run(root, 'check')]);
  const over = inProject(one, limit + 1, (root) => {
    const lockBefore = fs.existsSync(path.join(root, 'checkrein.lock'));
    const refusal = run(root, 'sync');
    return { ...refusal, wrote: !lockBefore && fs.existsSync(path.join(root, 'checkrein.lock')) };
  });

  const isRefused = [1, 2].includes(over.status) && !over.wrote && over.output.includes(named);
  const faults = [...under.filter(({ status }) => status !== 0), ...(isRefused ? [] : [over])];
  const seconds = [...under, over].map((result) => result.seconds);
  console.log(`| ${[name, named, ...seconds].join(' | ')} |`);
  for (const { status, output } of faults) {
    console.error(`FAILED ${name}: exit ${status}: ${output.slice(0, 400)}`);
    process.exitCode = 1;
  }
}
