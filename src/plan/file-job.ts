import type { Compiled, WantedEntry, WantedServer } from './compile/model.js';
import type { Workspace } from '../files/workspace/workspace.js';
import { emptyFileRecord, type FileRecord, type Lock } from './lock/model.js';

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

export function fileJobs(workspace: Workspace, compiled: Compiled, lock: Lock): FileJob[] {
  const jobs = new Map<string, FileJob>();
  const jobFor = (file: string): FileJob => {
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
  };

  for (const wanted of compiled.entries) jobFor(wanted.entry.file).entries.push(wanted);
  for (const wanted of compiled.servers) jobFor(wanted.table.file).servers.push(wanted);
  for (const [file, record] of lock.files) {
    const job = jobFor(file);
    // A link now stands where we wrote a file, and what it leads to was never ours.
    const isReplaced = record.whole && (record.whole.real ?? file) !== job.real;
    job.record = joinRecords(job.record, isReplaced ? { ...record, whole: undefined } : record);
  }
  return [...jobs.values()].filter(
    ({ entries, servers, record }) => entries.length + servers.length > 0 || !holdsNothing(record),
  );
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
