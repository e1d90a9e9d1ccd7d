import { posix } from 'node:path';
import { diskSite } from '../../guard/disk.js';
import { pathWithin, type PredictionSite } from '../../harnesses/common/prediction/model.js';
import { findGitRoot } from '../../files/workspace/git.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import type { FileView } from '../../model/meaning/actions.js';

const HOME = '/home/developer';
const GIT_ROOT = `${HOME}/code/repository`;

/**
 * The project as a clone in a made-up home folder. Verdicts are then the same on every machine,
 * and nothing outside the project is read.
 */
export function imaginedSite(workspace: Workspace): PredictionSite {
  const root = posix.resolve(GIT_ROOT, workspace.prefix);
  const files: FileView = {
    realPath(path) {
      const inside = pathWithin(root, path);
      const real = inside === undefined ? undefined : workspace.realPath(inside);
      return real === undefined ? path : posix.join(root, real);
    },
    kind(path) {
      if (path === `${GIT_ROOT}/.git`) return 'folder';
      const inside = pathWithin(root, path);
      if (inside === undefined) return pathWithin(path, root) === undefined ? undefined : 'folder';
      const kind = workspace.kind(inside);
      return kind === 'link' ? undefined : kind;
    },
    list(folder) {
      const inside = pathWithin(root, folder);
      return inside === undefined ? [] : workspace.names(inside);
    },
    text(path) {
      const inside = pathWithin(root, path);
      return inside === undefined ? undefined : textIn(workspace, inside);
    },
  };
  return { root, cwd: root, home: HOME, gitRoot: GIT_ROOT, files };
}

/** The project where it is, on this machine. */
export function actualSite(directory: string): PredictionSite {
  const gitRoot = findGitRoot(directory);
  return { ...diskSite(directory), gitRoot: gitRoot && diskSite(gitRoot).root };
}
