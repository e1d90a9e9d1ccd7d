// Keeps what a release writes into a project, for every later one to be tested on:
// `node scripts/archive-release.mjs [DIST]`. See docs/releasing.md.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import zlib from 'node:zlib';

const FIXTURES = fileURLToPath(new URL('../fixtures/releases', import.meta.url));
const CLI = path.resolve(process.argv[2] ?? 'dist', 'cli/index.js');
const SHARED_ADDRESS = 'https://git.example/acme/policies.git';

/** The project's policy is changed in these ways. Only the last has no gap to accept. */
const VARIANTS = {
  guarded: (policy) => policy,
  native: (policy) => policy.replace('guard = true\n', ''),
  strict: (policy) => policy.replace(', "vscode", "zed", "devin", "open-agents"', ''),
};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-archive-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
const origin = path.join(scratch, 'origin');

const env = {
  PATH: process.env.PATH,
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: `url.${pathToFileURL(origin).href}.insteadOf`,
  GIT_CONFIG_VALUE_0: SHARED_ADDRESS,
};
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8' });
const checkrein = (cwd, ...args) => run(cwd, process.execPath, CLI, ...args);
const git = (cwd, ...args) =>
  run(cwd, 'git', '-c', 'user.name=acme', '-c', 'user.email=acme@example.com', ...args);

function repositoryAt(folder, fixture) {
  fs.cpSync(path.join(FIXTURES, fixture), folder, { recursive: true });
  git(folder, 'init', '--quiet', '--initial-branch', 'main');
}

/** `NAME/synced` is the project after `sync`, and `NAME/removed` is what `remove` leaves of that. */
function record(name, editPolicy) {
  const project = path.join(scratch, `${name}-work`);
  const keep = (state) =>
    fs.cpSync(project, path.join(scratch, name, state), {
      recursive: true,
      verbatimSymlinks: true,
      filter: (file) => path.basename(file) !== '.git',
    });
  repositoryAt(project, 'project');
  const policy = path.join(project, 'checkrein.toml');
  fs.writeFileSync(policy, editPolicy(fs.readFileSync(policy, 'utf8')));

  checkrein(project, 'update');
  checkrein(project, 'sync', '--accept-unenforced');
  fs.mkdirSync(path.join(scratch, name));
  fs.writeFileSync(
    path.join(scratch, name, 'report.json'),
    checkrein(project, 'check', '--format', 'json'),
  );
  keep('synced');
  checkrein(project, 'remove');
  keep('removed');
}

const archive = path.join(FIXTURES, `${checkrein(scratch, '--version').trim()}.tar.br`);
if (fs.existsSync(archive)) throw new Error(`${archive} is there already, and must stay as it is.`);

repositoryAt(origin, 'shared');
git(origin, 'add', '--all');
git(origin, 'commit', '--quiet', '--message', 'Publish the policy');

for (const [name, editPolicy] of Object.entries(VARIANTS)) record(name, editPolicy);
run(scratch, 'tar', '--create', '--file', 'all.tar', ...Object.keys(VARIANTS));
// Unlike gzip, Brotli looks far enough back to store the vendored programs only once.
fs.writeFileSync(archive, zlib.brotliCompressSync(fs.readFileSync(path.join(scratch, 'all.tar'))));
