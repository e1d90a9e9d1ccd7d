import { spawnSync } from 'node:child_process';
import { Failure } from '../../lib/failure.js';
import { maskText } from '../../files/secrets/mask.js';

const TIMEOUT_MINUTES = 5;
const LONGEST_REASON = 200;

/** Git sets these for a hook. They would turn our commands on the user's own repository. */
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|SHALLOW_FILE|NAMESPACE)$/;

/** A shared policy's origin could not be read. Its message is one sentence that says why. */
export class LookupFailure extends Failure {}

export type RunGit = (...args: string[]) => Buffer;

/** The user's own git, with their credentials, proxies and ssh keys, at work in `directory`. */
export function gitIn(directory: string, environment: NodeJS.ProcessEnv): RunGit {
  const env = Object.fromEntries(
    Object.entries(environment).filter(([name]) => !REPOSITORY_VARIABLE.test(name)),
  );

  return (...args) => {
    const { status, stdout, stderr, error } = spawnSync('git', args, {
      cwd: directory,
      env,
      maxBuffer: Infinity,
      timeout: TIMEOUT_MINUTES * 60_000,
    });
    if (status === 0) return stdout;
    throw new LookupFailure(error ? notRun(error) : complaint(stderr.toString()));
  };
}

function notRun({ code }: NodeJS.ErrnoException): string {
  if (code === 'ETIMEDOUT') return `Git gave no answer within ${TIMEOUT_MINUTES} minutes.`;
  return code === 'ENOENT' ? 'Git is not installed.' : `Git could not be started (${code}).`;
}

function complaint(stderr: string): string {
  const lines = maskText(stderr).trim().split(/\r?\n/);
  // When ssh fails, git's own last word is the same whatever the cause.
  const line = lines.find((text) => /^(?:fatal|error|ssh):|denied|failed/i.test(text)) ?? lines[0];
  const reason = line?.replace(/^(?:fatal|error): /i, '').slice(0, LONGEST_REASON);
  return reason ? `Git said: ${reason.replace(/\.?\s*$/, '.')}` : 'Git failed, and gave no reason.';
}
