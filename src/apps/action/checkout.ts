import { relative, resolve, sep } from 'node:path';
import { Failure } from '../../lib/failure.js';
import { diskWorkspace } from '../../files/workspace/disk.js';
import { findGitRoot, readGit, resolveCommit } from '../../files/workspace/git.js';
import { expandGlob, isGlob } from '../../files/workspace/glob.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Context } from './event.js';

/** A folder that `path` names. */
export interface ProjectFolder {
  directory: string;
  disk: Workspace;
}

export interface Checkout {
  /** The git root or, where the files came without git, the runner's workspace. */
  root: string;
  commit: string | undefined;
  projects: ProjectFolder[];
}

export function openCheckout(workspace: string, patterns: string[]): Checkout {
  const projects = patterns
    .flatMap((pattern) => foldersOf(workspace, pattern))
    .map((directory) => ({ directory, disk: diskWorkspace(directory) }));

  const [root = workspace, ...others] = new Set(
    projects.map(({ directory }) => findGitRoot(directory)),
  );
  if (others.length > 0) {
    throw new Failure(
      'The input `path` names folders of several repositories. Use a step for each.',
    );
  }
  const distinct = new Map(projects.map((project) => [project.disk.prefix, project]));
  return { root, commit: resolveCommit(root, 'HEAD'), projects: [...distinct.values()] };
}

/** Every folder that matches is a project, so that one whose policy was deleted is still judged. */
function foldersOf(workspace: string, pattern: string): string[] {
  const absolute = resolve(workspace, pattern);
  if (!isGlob(pattern)) return [absolute];

  const files = diskWorkspace(workspace);
  const folders = expandGlob(files, relative(workspace, absolute).replaceAll(sep, '/')).filter(
    (path) => files.kind(path) === 'folder',
  );
  if (folders.length === 0) {
    throw new Failure(`The pattern \`${pattern}\` in the input \`path\` matches no folder.`);
  }
  return folders.map((folder) => resolve(workspace, folder));
}

/**
 * A scan may check out another branch or another repository than the one that its event is about.
 * Reports and pull requests then belong to what was checked out.
 */
export function followCheckout(context: Context, { root, commit }: Checkout): Context {
  const { event, serverUrl } = context;
  if (event.kind !== 'branch' || !event.trusted) return context;
  if (context.commit === undefined || context.commit === commit) return context;

  const ask = (...args: string[]): string => readGit(root, args)?.toString().trim() ?? '';
  const branch = ask('branch', '--show-current') || undefined;
  const remote = ask('config', '--get', 'remote.origin.url');
  const repository = remote.startsWith(`${serverUrl}/`)
    ? remote.slice(serverUrl.length + 1).replace(/\.git$/, '')
    : context.repository;

  return repository.toLowerCase() === context.repository.toLowerCase()
    ? { ...context, event: { ...event, branch: branch ?? event.branch } }
    : { ...context, event: { ...event, branch }, repository, defaultBranch: undefined };
}
