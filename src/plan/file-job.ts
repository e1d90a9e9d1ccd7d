import { posix } from 'node:path';
import { isLitter, localTest } from '../files/workspace/ignored.js';
import type { Workspace } from '../files/workspace/workspace.js';
import { groupBy } from '../lib/collections/group-by.js';
import { remembered } from '../lib/collections/remembered.js';
import type { Compiled, WantedEntry, WantedServer } from './compile/model.js';
import { ownersOf } from './documents/slot.js';
import { emptyFileRecord, UNKNOWN_DIGEST, type FileRecord, type Lock } from './lock/model.js';
import { mayOwnWhole } from './territory.js';

/** All that is wanted in one real file and all that was recorded for it, under whatever names. */
export interface FileJob {
  /** The first of the names that lead to it. */
  file: string;
  /** Undefined when it lies outside the project. */
  real: string | undefined;
  entries: WantedEntry[];
  servers: WantedServer[];
  record: FileRecord;
}

/** `sources` are the real paths of the files that copies are made from. */
export function fileJobs(
  workspace: Workspace,
  compiled: Compiled,
  lock: Lock,
  sources: Iterable<string> = [],
): FileJob[] {
  const jobs = new Map<string, FileJob>();
  const jobFor = remembered((file): FileJob => {
    const real = workspace.realPath(file);
    const job = jobs.get(real ?? file) ?? {
      file,
      real,
      entries: [],
      servers: [],
      record: emptyFileRecord(),
    };
    jobs.set(real ?? file, job);
    return job;
  });

  for (const wanted of compiled.entries) jobFor(wanted.entry.file).entries.push(wanted);
  for (const wanted of compiled.servers) jobFor(wanted.table.file).servers.push(wanted);
  for (const [file, record] of lock.files) {
    const job = jobFor(file);
    // A link now stands where we wrote a file, and what it leads to was never ours.
    const isReplaced = record.whole && (record.whole.real ?? file) !== job.real;
    job.record = joinRecords(job.record, isReplaced ? { ...record, whole: undefined } : record);
  }
  const asked = [...jobs.values()].filter(
    ({ entries, servers, record }) => entries.length + servers.length > 0 || !holdsNothing(record),
  );
  return [...asked, ...surplusJobs(workspace, asked, sources)];
}

function joinRecords(first: FileRecord, second: FileRecord): FileRecord {
  return {
    was: first.was === undefined ? second.was : first.was,
    opened: [...first.opened, ...second.opened],
    refolded: [...first.refolded, ...second.refolded],
    expanded: first.expanded || second.expanded,
    entries: [...first.entries, ...second.entries],
    servers: [...first.servers, ...second.servers],
    whole: first.whole ?? second.whole,
  };
}

export function holdsNothing({ entries, servers, whole }: FileRecord): boolean {
  return entries.length === 0 && servers.length === 0 && !whole;
}

/**
 * A job for each file that was added to a folder which is generated as a whole. It is planned as
 * a file of ours that has been edited and is no longer wanted, so only `--force` removes it.
 */
function surplusJobs(workspace: Workspace, jobs: FileJob[], sources: Iterable<string>): FileJob[] {
  const isLocal = localTest(workspace);
  const known = new Set(jobs.map(({ real }) => real));
  const withSources = new Set([...sources].flatMap(foldersAbove));
  const folders = groupBy(
    jobs.flatMap(({ entries }) => entries.filter(({ entry }) => entry.shape === 'file')),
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

export function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}
