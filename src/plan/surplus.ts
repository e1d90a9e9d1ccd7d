import { posix } from 'node:path';
import { groupBy } from '../lib/collections/group-by.js';
import { isLitter, localTest } from '../files/workspace/ignored.js';
import type { Workspace } from '../files/workspace/workspace.js';
import type { FileJob } from './file-job.js';
import { emptyFileRecord, UNKNOWN_DIGEST } from './lock/model.js';
import { ownersOf } from './documents/slot.js';
import { mayOwnWhole } from './territory.js';

/**
 * A job for each file that was added to a folder which is generated as a whole. It is planned as
 * a file of ours that has been edited and is no longer wanted, so only `--force` removes it.
 */
export function surplusJobs(
  workspace: Workspace,
  jobs: FileJob[],
  sources: Iterable<string> = [],
): FileJob[] {
  const isLocal = localTest(workspace);
  const known = new Set(jobs.map(({ real }) => real));
  const withSources = new Set([...sources].flatMap(foldersAbove));
  const folders = groupBy(
    jobs.flatMap(({ entries }) => entries),
    ({ entry }) =>
      entry.shape === 'file' && entry.within ? workspace.realPath(entry.within) : undefined,
  );

  return [...folders].flatMap(([folder, [first]]) => {
    // Through a link it could be any folder of the team's, and one that holds a source is theirs.
    if (folder === undefined || !mayOwnWhole(folder) || withSources.has(folder)) return [];

    /** Links are neither followed nor removed. */
    const below = (path: string): string[] => {
      const kind = workspace.tree.node(path)?.kind;
      if (!kind || kind === 'link' || known.has(path) || isLocal(path, folder)) return [];
      if (kind === 'file') return [path];
      const names = workspace.names(path).filter((name) => !isLitter(name));
      return names.flatMap((name) => below(posix.join(path, name)));
    };

    const record = {
      ...emptyFileRecord(),
      whole: { owners: ownersOf([first]), sha256: UNKNOWN_DIGEST },
    };
    return below(folder).map((file) => ({ file, real: file, entries: [], servers: [], record }));
  });
}

function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}
