import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { attempt } from '../../lib/attempt.js';
import { LOCK_FILE, POLICY_FILE } from '../../model/policy.js';

/** The policy and the lock of some 100 rules. Below that, to set a flag costs more than it saves. */
const LARGE_BYTES = 50_000;

const LATE_TURBOFAN = ['--invocation-count-for-turbofan=50000', '--invocation-count-for-osr=10000'];
const LATE_MAGLEV = [
  '--invocation-count-for-maglev=8000',
  '--invocation-count-for-maglev-osr=4000',
];

/** By V8's major version, since it complains of a flag that it lacks: those of Node 20, 22 and 24. */
const FLAGS: Record<number, string[] | undefined> = {
  11: ['--interrupt-budget=1000000'],
  12: LATE_TURBOFAN,
  13: [...LATE_TURBOFAN, ...LATE_MAGLEV, '--semi-space-growth-factor=1'],
};

/**
 * V8 is set up for a server, and optimises whatever has run a few hundred times. In a run of one
 * second that takes a core and never pays back, so it is made to wait. In Node 24 it would also let
 * the space for new objects add half to the memory.
 */
export function tuneEngineFor(directory: string): void {
  const sizeOf = (file: string): number => attempt(() => statSync(join(directory, file)).size) ?? 0;
  const flags = FLAGS[Number.parseInt(process.versions.v8)];
  if (flags && sizeOf(POLICY_FILE) + sizeOf(LOCK_FILE) > LARGE_BYTES) {
    setFlagsFromString(flags.join(' '));
  }
}
