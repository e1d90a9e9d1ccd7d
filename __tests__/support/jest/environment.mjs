// Runs the command line and the Action on a thread of the test's own process. That saves a start of
// Node for each run, and a test can still wait for a command without `await`. Jest loads this file
// outside its sandbox, so one thread serves every test file of a worker and its code stays warm.
import { once } from 'node:events';
import { MessageChannel, receiveMessageOnPort, SHARE_ENV, Worker } from 'node:worker_threads';
import { TestEnvironment } from 'jest-environment-node';

const LONGEST_RUN_MS = 120_000;

let thread;
let isBusy = false;

/** The folder and the variables belong to the whole process, so a run has them to itself. */
function begin({ cwd, env, ...job }) {
  if (isBusy) throw new Error('Runs on the thread cannot overlap. Start a process for the second.');
  const before = { cwd: process.cwd(), env: { ...process.env } };
  enter({ cwd, env });
  isBusy = true;

  thread ??= new Worker(new URL('./thread.mjs', import.meta.url), { env: SHARE_ENV });
  thread.unref();
  const { port1: answers, port2: port } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  thread.postMessage({ ...job, port, done }, [port]);

  function end(answer) {
    answers.close();
    enter(before);
    isBusy = false;
    if (answer?.result) return answer.result;
    void thread.terminate();
    thread = undefined;
    throw answer?.error ?? new Error(`${job.program} did not end.`);
  }
  return { answers, done, end };
}

function enter({ cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined) process.env[name] = value;
  }
}

const onThread = {
  wait(job) {
    const { answers, done, end } = begin(job);
    Atomics.wait(done, 0, 0, LONGEST_RUN_MS);
    return end(receiveMessageOnPort(answers)?.message);
  },

  /** Leaves the test's thread free, to serve what the program asks for. */
  async start(job) {
    const { answers, end } = begin(job);
    const signal = AbortSignal.timeout(LONGEST_RUN_MS);
    const [answer] = await once(answers, 'message', { signal }).catch(() => []);
    return end(answer);
  },
};

export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.onThread = onThread;
  }
}
