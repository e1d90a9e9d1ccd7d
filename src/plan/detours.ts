import { posix } from 'node:path';
import type { Problem } from '../files/documents/model.js';
import type { Entry } from '../harnesses/entry.js';
import type { Workspace } from '../files/workspace/workspace.js';
import type { FileJob } from './file-job.js';

/**
 * A team may keep a harness's whole folder elsewhere. A link in place of one generated file or copy
 * is another matter: it leads to something of the team's, which not even `--force` writes to.
 */
export function detourOf(workspace: Workspace, { file, entries }: FileJob): Problem | undefined {
  const links = entries.map(({ entry }) => linkBelowHome(workspace, entry));
  const [link] = links;
  if (link === undefined || links.includes(undefined)) return undefined;
  return {
    at: { file },
    message: `${link} is a link, and checkrein does not write a generated file through it.`,
    repair: 'Remove the link, then run `checkrein sync`.',
  };
}

function linkBelowHome(workspace: Workspace, entry: Entry): string | undefined {
  if (entry.shape !== 'file') return undefined;
  const home = entry.home ?? posix.dirname(entry.within ?? entry.file);
  const names = entry.file.slice(home.length + 1).split('/');
  const realHome = workspace.realPath(home) ?? home;
  const link = names
    .map((_, depth) => names.slice(0, depth + 1).join('/'))
    .find((path) => workspace.realPath(`${home}/${path}`) !== posix.join(realHome, path));
  return link && `${home}/${link}`;
}
