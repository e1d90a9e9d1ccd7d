import { posix } from 'node:path';
import type { Problem } from '../files/documents/model.js';
import type { FileChange } from '../files/workspace/tree.js';
import { FILE_LIMIT, isTooLarge, type Workspace } from '../files/workspace/workspace.js';
import type { Entry } from '../harnesses/entry.js';
import { LOCK_FILE, POLICY_FILE } from '../model/policy.js';
import type { FileJob } from './file-job.js';
import { documentSpec, isWorkflow } from './territory.js';

/** Why a file that needs a change must not be written. */
export function obstacleToWriting(
  workspace: Workspace,
  job: FileJob & { real: string },
  change: FileChange,
): Problem | undefined {
  const { file, real } = job;
  if (isTooLarge(change)) {
    return {
      at: { file },
      message: `The policy would make this file larger than the limit of ${FILE_LIMIT}, and it could not be read again.`,
      repair: 'Shorten the policy. One pattern can often stand for many paths.',
    };
  }
  if (isOfAnotherKind(workspace, job)) {
    return {
      at: { file },
      message: 'A link makes two config files one and the same, and they need different contents.',
      repair: 'Replace the link with a file of its own.',
    };
  }
  if (isWorkflow(workspace.prefix + real)) {
    return {
      at: { file },
      message: 'This path leads into .github/workflows, which checkrein never changes.',
      repair: 'Replace the link with a file of its own.',
    };
  }
  const read = workspace.bytes(file);
  if (read.status !== 'absent' || read.blockedBy === undefined) return detourOf(workspace, job);
  return {
    at: { file: read.blockedBy },
    message: `This is a file, and ${file} needs a folder of that name.`,
    repair:
      'Rename or remove it. If it is meant to be a link, check it out with `core.symlinks` on.',
  };
}

/** Two kinds of content cannot share one file, and a link can ask for just that. */
function isOfAnotherKind(workspace: Workspace, { real, entries, servers }: FileJob): boolean {
  if ([POLICY_FILE, LOCK_FILE].some((file) => workspace.realPath(file) === real)) return true;
  const names = new Set([
    ...entries.map(({ entry }) => entry.file),
    ...servers.map(({ table }) => table.file),
  ]);
  return new Set([...names].map((name) => documentSpec(name)?.format)).size > 1;
}

/**
 * A team may keep a harness's whole folder elsewhere. A link in place of one generated file or copy
 * is another matter: it leads to something of the team's, which not even `--force` writes to.
 */
function detourOf(workspace: Workspace, { file, entries }: FileJob): Problem | undefined {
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
