import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { GuardMode } from '../../model/policy.js';
import type { Machine, Obstacle } from '../../harnesses/common/machine.js';

const OLDEST_NODE = 20;

export function isOnPath(program: string, { env, platform }: Machine): boolean {
  const endings = platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.some((folder) =>
    endings.some((ending) => existsSync(join(folder, program + ending))),
  );
}

/** A hook finds `node` on the path, which need not be the one that runs checkrein. */
export function nodeObstacle({ env, project }: Machine, mode: GuardMode): Obstacle | false {
  const { stdout, error } = spawnSync('node', ['--version'], {
    cwd: project,
    env,
    encoding: 'utf8',
    timeout: 10_000,
  });
  const major = error ? undefined : /^v(\d+)\./.exec(stdout)?.[1];
  if (Number(major) >= OLDEST_NODE) return false;

  const repair = `Install Node.js ${OLDEST_NODE} or later from https://nodejs.org, and put it on the PATH.`;
  if (major)
    return {
      message: `The \`node\` on the PATH is version ${major}, which is too old for the guard.`,
      repair,
    };
  const outcome =
    mode === 'if-available' ? "only the agents' own rules hold" : 'every call is refused';
  return {
    message: `There is no working \`node\` on the PATH, so the guard cannot run and ${outcome}.`,
    repair,
  };
}
