import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const { CHECKREIN_DIST, CHECKREIN_FRESH_BUILD } = process.env;

/** What users get. The tests in `packaging/` start it. */
export const RELEASE_DIST = path.resolve(ROOT, CHECKREIN_DIST ?? 'dist');

/** What all other tests run: the current source, or the build that CHECKREIN_DIST names. */
export const DIST = CHECKREIN_FRESH_BUILD ?? RELEASE_DIST;
export const CLI = path.join(DIST, 'cli/index.js');

/** Only a development build offers its `main` to be called. */
const isCallable = (dist) => dist === CHECKREIN_FRESH_BUILD;

/** Runs the command line to its end. With `input` or options for Node, it gets a process. */
export function runCommand(args, { dist = DIST, cwd, env, input }) {
  const { status, stdout, stderr } =
    isCallable(dist) && input === undefined && !env.NODE_OPTIONS
      ? globalThis.commands.wait({ program: path.join(dist, 'cli/main.js'), args, cwd, env })
      : spawnSync(process.execPath, [path.join(dist, 'cli/index.js'), ...args], {
          cwd,
          env,
          input,
          encoding: 'utf8',
          maxBuffer: Infinity,
        });
  return { status, stdout, stderr, output: stdout + stderr };
}

/** Runs the Action without blocking, because the loopback GitHub answers from this same process. */
export async function startAction({ dist = DIST, cwd, env }) {
  if (!isCallable(dist)) {
    return spawned(process.execPath, [path.join(dist, 'action/index.js')], { cwd, env });
  }
  const program = path.join(dist, 'action/main.js');
  const { status, stdout, stderr } = await globalThis.commands.start({ program, cwd, env });
  return { status, log: stdout + stderr };
}

/** The same for any program, as a process. */
export async function spawned(command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, log: stdout + stderr };
}
