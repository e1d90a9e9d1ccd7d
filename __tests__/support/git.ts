// To start a process, Node copies itself, and a worker of Jest is so large that the copy costs more
// than git's own work. So a small shell starts git, and takes its orders through a named pipe.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from '@jest/globals';

let shell;
afterAll(() => {
  // The shell ends with its input.
  if (shell) [shell.orders, shell.statuses].forEach((pipe) => fs.closeSync(pipe));
  shell = undefined;
});

function startShell() {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'checkrein-git-'));
  const at = (name) => path.join(cwd, name);
  execFileSync('mkfifo', ['orders', 'statuses'], { cwd });
  spawn('/bin/sh', ['-c', 'exec /bin/sh <orders >statuses'], {
    cwd,
    env: {},
    stdio: 'ignore',
  }).unref();
  return { at, orders: fs.openSync(at('orders'), 'w'), statuses: fs.openSync(at('statuses'), 'r') };
}

const quoted = (word) => `'${String(word).replaceAll("'", `'\\''`)}'`;

/** Runs git to its end, with no other variables than `env`. Its output is bytes. */
export function runGit(args, { cwd, env, input = '' }) {
  shell ??= startShell();
  const files = ['stdin', 'stdout', 'stderr'].map(shell.at);
  const [stdin, stdout, stderr] = files.map(quoted);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);
  const command = [`cd ${quoted(cwd)} &&`, ...variables, 'git', ...args.map(quoted)].join(' ');

  fs.writeFileSync(files[0], input);
  fs.writeFileSync(shell.orders, `{ ${command}; } <${stdin} >${stdout} 2>${stderr}; echo $?\n`);
  const line = Buffer.alloc(8);
  const length = fs.readSync(shell.statuses, line);
  if (length === 0) throw new Error(`The shell ended during git ${args.join(' ')}`);

  const status = Number(line.toString('utf8', 0, length));
  return { status, stdout: fs.readFileSync(files[1]), stderr: fs.readFileSync(files[2]) };
}

/** What git prints. It throws when git fails. */
export function gitOutput(args, options) {
  const { status, stdout, stderr } = runGit(args, options);
  if (status !== 0)
    throw new Error(`git ${args.join(' ')} exited ${status}:\n${stderr.toString()}`);
  return stdout.toString().trim();
}
