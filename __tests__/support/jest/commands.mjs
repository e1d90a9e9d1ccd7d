// Runs the command line and the Action in one lasting process for each worker of Jest. That saves a
// start of Node for each run and keeps the code warm. The worker itself is too large for the job:
// the larger a process is, the longer it takes to start git.
//
// A thread passes the messages on, so that a test can wait for a command without `await`.
import { once } from 'node:events';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

const LONGEST_RUN_MS = 120_000;

let relay;
let isBusy = false;

/** The folder and the variables belong to the whole process, so a run has them to itself. */
function begin(job) {
  if (isBusy) throw new Error('Runs cannot overlap. Start a process for the second.');
  isBusy = true;

  relay ??= new Worker(new URL('./relay.mjs', import.meta.url));
  relay.unref();
  const { port1: answers, port2: port } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  relay.postMessage({ job, port, done, timeout: LONGEST_RUN_MS }, [port]);

  function end({ result, error }) {
    answers.close();
    isBusy = false;
    if (result) return result;
    throw new Error(`${job.program} failed: ${error}`);
  }
  return { answers, done, end };
}

export const commands = {
  wait(job) {
    const { answers, done, end } = begin(job);
    Atomics.wait(done, 0, 0, 2 * LONGEST_RUN_MS);
    return end(receiveMessageOnPort(answers)?.message ?? { error: 'no answer' });
  },

  /** Leaves the test's thread free, to serve what the program asks for. */
  async start(job) {
    const { answers, end } = begin(job);
    const [answer] = await once(answers, 'message');
    return end(answer);
  },
};
