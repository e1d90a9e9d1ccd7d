import { POLICY_FILE } from '../policy/model.js';
import type { Workspace } from '../workspace/workspace.js';

// `check` has to be quick in a repository of any size, so the walk is bounded.
const MAX_DEPTH = 3;
const MAX_FOLDERS = 500;

/** Config under these is a sample or someone else's, and nobody starts a session there. */
const NOT_WORKED_IN =
  /^(?:\..*|node_modules|vendor|third_party|dist|build|target|(?:__)?(?:test|fixture|example|template)s?(?:__)?|testdata)$/;

/** The project's folders, shallowest first, without those that are projects of their own. */
export function subfolders(workspace: Workspace): string[] {
  const found: string[] = [];
  let level = [''];
  for (let depth = 0; depth < MAX_DEPTH && found.length < MAX_FOLDERS; depth++) {
    level = level
      .flatMap((parent) => children(workspace, parent))
      .slice(0, MAX_FOLDERS - found.length);
    found.push(...level);
  }
  return found;
}

function children(workspace: Workspace, parent: string): string[] {
  const isProject = (folder: string): boolean =>
    ['.git', POLICY_FILE].some((name) => workspace.tree.node(`${folder}/${name}`) !== undefined);
  return workspace
    .names(parent)
    .filter((name) => !NOT_WORKED_IN.test(name))
    .map((name) => (parent === '' ? name : `${parent}/${name}`))
    .filter((path) => workspace.tree.node(path)?.kind === 'folder' && !isProject(path));
}
