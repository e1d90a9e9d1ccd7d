import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** The nearest folder, from `directory` upward, that is the root of a git work tree. */
export function findGitRoot(directory: string): string | undefined {
  if (existsSync(join(directory, '.git'))) return directory;
  return dirname(directory) === directory ? undefined : findGitRoot(dirname(directory));
}

/**
 * In a container job the checkout has another owner, and git refuses it. The runner made what lies
 * in its workspace, so that one root is trusted, for one call. Any other stays git's decision.
 */
function trustFor(directory: string): string[] {
  const { GITHUB_WORKSPACE: workspace } = process.env;
  if (!workspace || !existsSync(workspace) || !existsSync(directory)) return [];
  const root = findGitRoot(realpathSync(directory));
  const isInWorkspace =
    root !== undefined && (root + sep).startsWith(realpathSync(workspace) + sep);
  return isInWorkspace ? ['-c', `safe.directory=${root.replaceAll(sep, '/')}`] : [];
}

/** The output of a git command that only reads, or undefined when it fails or git is absent. */
export function readGit(directory: string, args: string[], input?: string): Buffer | undefined {
  // A file-system monitor is a program that the repository's config names, and a partial clone
  // would go to the network for an object that it lacks.
  const { status, stdout } = spawnSync(
    'git',
    [
      '-c',
      'core.fsmonitor=false',
      '-c',
      'protocol.allow=never',
      ...trustFor(directory),
      '--literal-pathspecs',
      ...args,
    ],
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
