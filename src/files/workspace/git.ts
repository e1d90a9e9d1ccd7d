import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The nearest folder, from `directory` upward, that is the root of a git work tree. */
export function findGitRoot(directory: string): string | undefined {
  if (existsSync(join(directory, '.git'))) return directory;
  return dirname(directory) === directory ? undefined : findGitRoot(dirname(directory));
}

/** The output of a git command that only reads, or undefined when it fails or git is absent. */
export function readGit(directory: string, args: string[], input?: string): Buffer | undefined {
  // A file-system monitor is a program that the repository's config names, and a partial clone
  // would go to the network for an object that it lacks.
  const { status, stdout } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never', '--literal-pathspecs', ...args],
    {
      cwd: directory,
      input,
      env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' },
      maxBuffer: Infinity,
    },
  );
  return status === 0 ? stdout : undefined;
}

/** The commit that a ref names. */
export function resolveCommit(directory: string, ref: string): string | undefined {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  return readGit(directory, args)?.toString().trim();
}
