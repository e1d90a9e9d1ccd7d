import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI, ENVIRONMENT, ROOT } from './repository.js';

export const SERVER = path.join(ROOT, 'fixtures/mcp/server.mjs');
export const SECRET = ['plum', 'Tree+9/', 'walk=er 42'].join('');

/** A policy's table for the fixture server in one of its modes. */
export const fixtureServer = (mode, ...words) =>
  `[servers.${mode}]\ncommand = "node"\nargs = ${JSON.stringify([SERVER, mode, ...words])}\n`;

/** Starts the command line without blocking, so that this process can serve it. */
export function start(project, args, env = {}) {
  const options = { cwd: project.root, env: { ...ENVIRONMENT, ...env } };
  const child = spawn(process.execPath, [CLI, ...args], options);
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status]]) => ({ status, stdout, stderr, output: stdout + stderr }),
  );
  return { child, done };
}

/** Waits until `look` gives something. The test's own time limit ends a vain wait. */
export async function until(look) {
  while (!(await look())) await sleep(25);
}

/** The process ids in a file, once it has been written. */
export async function pidsIn(project, file) {
  await until(() => project.exists(file) && project.read(file) !== '');
  return project.read(file).split(' ').map(Number);
}

/** A zombie counts as ended: a container may have nothing that reaps it. */
export function isRunning(pid) {
  if (process.platform !== 'linux') {
    return /^\s*[^Z\s]/.test(String(spawnSync('ps', ['-o', 'state=', '-p', String(pid)]).stdout));
  }
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
