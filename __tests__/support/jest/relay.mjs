// The thread between commands.mjs and runner.mjs. After a fault, the next job gets a new runner.
import { fork } from 'node:child_process';
import { parentPort } from 'node:worker_threads';

/** To start git, Linux copies the runner's table of memory pages. Large pages keep it short. */
const env = { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1' };

let runner;

function answerTo(job, timeout) {
  if (!runner?.connected) {
    const stdio = ['ignore', 'ignore', 'inherit', 'ipc'];
    runner = fork(new URL('./runner.mjs', import.meta.url), { env, execArgv: [], stdio });
  }
  const child = runner;

  return new Promise((resolve) => {
    const timer = setTimeout(() => finish({ error: 'it did not end' }), timeout);
    const onExit = (code, signal) => finish({ error: `its process ended by ${signal ?? code}` });

    function finish(answer) {
      clearTimeout(timer);
      child.off('message', finish).off('exit', onExit);
      if (!answer.result) {
        child.kill('SIGKILL');
        runner = undefined;
      }
      resolve(answer);
    }
    child.on('message', finish).on('exit', onExit).send(job);
  });
}

parentPort.on('message', ({ job, port, done, timeout }) => {
  void answerTo(job, timeout).then((answer) => {
    port.postMessage(answer);
    Atomics.store(done, 0, 1);
    Atomics.notify(done, 0);
  });
});
