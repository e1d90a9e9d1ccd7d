import { posix } from 'node:path';
import { openWorkspace, type Workspace } from './workspace.js';

/** One of the project's folders, as an agent that is started there sees it. `folder` is no link. */
export function subfolderWorkspace({ tree, prefix }: Workspace, folder: string): Workspace {
  const inside = (path: string): string => posix.join(folder, path);
  return openWorkspace(
    {
      node: (path) => tree.node(inside(path)),
      names: (path) => tree.names(inside(path)),
      bytes: (path) => tree.bytes(inside(path)),
      tracks: (path) => tree.tracks(inside(path)),
    },
    `${prefix}${folder}/`,
    { edge: folder },
  );
}
