import { commitWorkspace } from '../../files/workspace/commit.js';
import { localObjects } from '../../files/workspace/local-objects.js';
import { readGit, resolveCommit } from '../../files/workspace/git.js';
import type { Workspace } from '../../files/workspace/workspace.js';

/** The project before the change under review, or a sentence that says why it cannot be read. */
export type Base = { workspace: Workspace } | { unavailable: string; repair?: string };

/**
 * The project where the current branch left `ref`, so that a rule which `ref` gained since does not
 * look dropped. A shallow clone may not reach back that far, and then it is `ref` itself.
 */
export function localBase(directory: string, checkout: Workspace, ref: string): Base {
  const commit = resolveCommit(directory, ref);
  if (commit === undefined) return { unavailable: `Git finds no commit \`${ref}\` here.` };

  const fork = readGit(directory, ['merge-base', commit, 'HEAD'])?.toString().trim();
  return {
    workspace: commitWorkspace(localObjects(directory), fork ?? commit, checkout.prefix, checkout),
  };
}
