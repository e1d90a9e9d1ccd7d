import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { attempt } from '../../lib/attempt.js';
import { POLICY_FILE } from '../../model/policy.js';

/** Some 150 rules. Below that, to set a flag costs more than it saves. */
const LARGE_BYTES = 16 * 1024;

/**
 * By V8's major version, since it complains of a flag that it lacks: those of Node 20, 22 and 24.
 *
 * V8 is set up for a server, and optimises whatever has run a few hundred times. In a run of one second,
 * that takes a core and never pays back. These flags make it wait. In Node 24 it would also let the
 * space for new objects add half to the memory.
 */
const FLAGS: Record<string, string | undefined> = {
  11: '--interrupt-budget=3000000',
  12: '--invocation-count-for-turbofan=50000 --invocation-count-for-osr=10000',
  13: '--invocation-count-for-turbofan=50000 --invocation-count-for-osr=10000 --invocation-count-for-maglev=4000 --invocation-count-for-maglev-osr=2000 --semi-space-growth-factor=1',
};

export function tuneEngineFor(directory: string): void {
  const flags = FLAGS[Number.parseInt(process.versions.v8)];
  const size = attempt(() => statSync(join(directory, POLICY_FILE)).size) ?? 0;
  if (flags && size > LARGE_BYTES) setFlagsFromString(flags);
}
