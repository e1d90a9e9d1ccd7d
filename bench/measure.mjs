// Runs whole processes. A run is `{ program, args, cwd, env, input, reset }`, where the program is
// Node by default. It has to exit with its `status`, to print what it `says`, and nothing if it is `silent`.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const MEMORY_PROBE = fileURLToPath(new URL('memory-probe.cjs', import.meta.url));
const PATH = [path.dirname(process.execPath), process.env.PATH].join(path.delimiter);
const BASELINE = { args: ['-e', '0'] };
const LEAST_BASELINES = 9;

/**
 * The median of a run. `node -e 0` takes turns with it, and so does `other`, the same run of another
 * build, so that a busy moment slows them all. `ratio` is the median of the run's time over the other's.
 */
export function measure(run, rounds, other) {
  const mebibytes = peakMemory(run);
  const otherMebibytes = other && peakMemory(other);

  const [baselines, runs, others] = [[], [], []];
  const turns = [[run, runs], ...(other ? [[other, others]] : [])];
  for (let round = 1; round <= rounds; round++) {
    do baselines.push(start(BASELINE).milliseconds);
    while (baselines.length < (LEAST_BASELINES * round) / rounds);
    for (const [one, times] of turns.reverse()) times.push(start(one).milliseconds);
  }

  const summary = (times) => ({
    milliseconds: median(times),
    times: median(times) / median(baselines),
  });
  if (!other) return { ...summary(runs), mebibytes };
  const ratio = median(runs.map((time, round) => time / others[round]));
  return {
    ...summary(runs),
    mebibytes,
    other: { ...summary(others), mebibytes: otherMebibytes, ratio },
  };
}

/** The probe costs time, so memory is taken from a run of its own, which also warms the caches. */
function peakMemory(run) {
  const NODE_OPTIONS = `--require ${JSON.stringify(MEMORY_PROBE)}`;
  return start({ ...run, env: { ...run.env, NODE_OPTIONS } }).output[3] / 1024;
}

function start({ program = process.execPath, args, cwd, env, input, reset, ...expected }) {
  reset?.();
  const began = performance.now();
  const { status, stdout, stderr, output } = spawnSync(program, args, {
    cwd,
    input,
    // Variables such as NODE_EXTRA_CA_CERTS slow every start, which would flatter the multiples.
    env: { PATH, ...env },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    maxBuffer: Infinity,
  });
  const milliseconds = performance.now() - began;

  const isAsSaid = expected.silent ? stdout.length === 0 : stdout.includes(expected.says ?? '');
  if (status !== (expected.status ?? 0) || !isAsSaid) {
    const said = [stdout, stderr].join('').slice(-2000);
    throw new Error(`\`${args.join(' ')}\` did not end as expected (exit ${status}).\n${said}`);
  }
  return { milliseconds, output };
}

function median(numbers) {
  return numbers.toSorted((left, right) => left - right)[Math.floor(numbers.length / 2)];
}
