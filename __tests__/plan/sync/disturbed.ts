import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI, ENVIRONMENT, folder } from '../../support/repository.js';

/**
 * Loaded into a real process. It counts the calls that write, and just before the one that `STOP_AT`
 * names, by its number or its file, says so and waits for a line of input.
 */
const preload = folder({
  'stop.cjs': `const fs = require('node:fs');
    let count = 0;
    let depth = 0;
    for (const name of ['mkdirSync', 'writeFileSync', 'renameSync', 'rmSync', 'unlinkSync', 'rmdirSync']) {
      const real = fs[name];
      fs[name] = (...args) => {
        const target = String(args[name === 'renameSync' ? 1 : 0]);
        const isIdle = name === 'rmSync' && !fs.existsSync(target);
        if (depth === 0 && !isIdle && target.startsWith(process.cwd())) {
          const call = name + ' ' + target.slice(process.cwd().length + 1);
          if ([String(++count), call].includes(process.env.STOP_AT)) {
            delete process.env.STOP_AT;
            fs.writeSync(3, call);
            fs.readSync(0, Buffer.alloc(1));
          }
        }
        depth++;
        try {
          return real(...args);
        } finally {
          depth--;
        }
      };
    }`,
});

/** Starts a command. `stopped` gives the call that it waits at, or undefined if it ended first. */
export function startStopping(project, args, stopAt = '') {
  const child = spawn(process.execPath, ['--require', preload.at('stop.cjs'), CLI, ...args], {
    cwd: project.root,
    env: { ...ENVIRONMENT, STOP_AT: String(stopAt) },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  return {
    ended,
    stopped: Promise.race([once(child.stdio[3], 'data').then(String), ended.then(() => undefined)]),
    resume() {
      child.stdin.end('\n');
      return ended;
    },
    kill() {
      child.kill('SIGKILL');
      return ended;
    },
  };
}
