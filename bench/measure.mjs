// Runs whole processes. A run is `{ program, args, cwd, env, input, reset }`, where the program is
// Node by default. It has to exit with its `status`, and to print nothing if it is `silent`.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const MEMORY_PROBE = fileURLToPath(new URL('memory-probe.cjs', import.meta.url));
const PATH = [path.dirname(process.execPath), process.env.PATH].join(path.delimiter);
const BASELINE = { args: ['-e', '0'] };
const LEAST_BASELINES = 9;

/** The median of a run, with `node -e 0` taking turns with it so that a busy moment slows both. */
export function measure(run, rounds) {
  // The probe costs time, so memory is taken from a run of its own, which also warms the caches.
  const NODE_OPTIONS = `--require ${JSON.stringify(MEMORY_PROBE)}`;
  const { output } = start({ ...run, env: { ...run.env, NODE_OPTIONS } });

  const [baselines, runs] = [[], []];
  for (let round = 1; round <= rounds; round++) {
    do baselines.push(start(BASELINE).milliseconds);
    while (baselines.length < (LEAST_BASELINES * round) / rounds);
    runs.push(start(run).milliseconds);
  }
  const milliseconds = median(runs);
  return { milliseconds, times: milliseconds / median(baselines), mebibytes: output[3] / 1024 };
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

  if (status !== (expected.status ?? 0) || (expected.silent && stdout.length > 0)) {
    const said = [stdout, stderr].join('').slice(-2000);
    throw new Error(`\`${args.join(' ')}\` did not end as expected (exit ${status}).\n${said}`);
  }
  return { milliseconds, output };
}

function median(numbers) {
  return numbers.toSorted((left, right) => left - right)[Math.floor(numbers.length / 2)];
}
