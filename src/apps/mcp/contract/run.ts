import { once } from 'node:events';
import { captureOutput } from '../child/captured-output.js';
import { within } from '../child/deadline.js';
import { BASIC_VARIABLES, pickVariables } from '../child/environment.js';
import { describeEnding, startProcessTree, type Ending } from '../child/process-tree.js';
import { secretPatterns } from '../../../files/secrets/spellings.js';
import type { Binding } from '../../../model/contract.js';
import type { Secrets } from './secrets.js';

/** Characters kept of each stream. Both together fit what agents accept from one tool call. */
const OUTPUT_LIMIT = 16_000;

export type Outcome = 'succeeded' | 'failed' | 'timeout' | 'cancelled';

export interface Run {
  outcome: Outcome;
  exitCode: number | null;
  /** To follow "The command". */
  summary: string;
  /** Both are redacted and bounded. */
  stdout: string;
  stderr: string;
}

type Verdict = Omit<Run, 'stdout' | 'stderr'>;

/** Runs permitted words. Whatever they start has ended by the time that this settles. */
export async function runCommand(
  { terms, directory, env }: Binding,
  [command = '', ...args]: string[],
  secrets: Secrets,
  cancel: AbortSignal,
): Promise<Run> {
  if (cancel.aborted) return { ...CANCELLED, stdout: '', stderr: '' };

  const childEnv = new Map([...pickVariables(env, BASIC_VARIABLES), ...secrets.values]);
  const tree = startProcessTree({ command, args, directory, env: childEnv });
  if ('kind' in tree) return { ...verdictOf(tree), stdout: '', stderr: '' };

  const patterns = secretPatterns(secrets.sensitive);
  const stdout = captureOutput(tree.child.stdout, patterns, OUTPUT_LIMIT);
  const stderr = captureOutput(tree.child.stderr, patterns, OUTPUT_LIMIT);
  // A command that asks a question gets end of input, rather than waiting for the timeout.
  tree.child.stdin.end();

  const cancelled = once(cancel, 'abort').then(() => CANCELLED);
  const verdict = await within(
    terms.timeout,
    Promise.race([tree.ended.then(verdictOf), cancelled]),
  );
  await tree.stop();
  return { ...(verdict ?? timedOut(terms.timeout)), stdout: stdout(), stderr: stderr() };
}

const CANCELLED: Verdict = { outcome: 'cancelled', exitCode: null, summary: 'was cancelled' };

function timedOut(seconds: number): Verdict {
  const summary = `timed out after ${seconds} s, and was ended with all that it had started`;
  return { outcome: 'timeout', exitCode: null, summary };
}

function verdictOf(ending: Ending): Verdict {
  const exitCode = ending.kind === 'exit' ? ending.code : null;
  const outcome = exitCode === 0 ? 'succeeded' : 'failed';
  return { outcome, exitCode, summary: describeEnding(ending) };
}
