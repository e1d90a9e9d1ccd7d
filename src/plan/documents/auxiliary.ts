import { valueAt, type Value } from '../../files/documents/value.js';
import { valueIn } from '../../files/workspace/document.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { ConfigFile } from '../../harnesses/config-file.js';
import { once } from '../../lib/collections/remembered.js';
import type { FileJob } from '../file-job.js';
import type { EntryRecord, FileRecord } from '../lock/model.js';
import { pathKey, tokenOf } from './slot.js';

/**
 * A file's record, without the auxiliary entries that checkrein cannot have written. Those leave
 * with no finding, and a pull request can edit the lock, so its word for them is not enough.
 */
export function credibleRecord(workspace: Workspace, job: FileJob, spec: ConfigFile): FileRecord {
  const { file, record } = job;
  if (!record.entries.some(({ auxiliary }) => auxiliary)) return record;

  const folder = file.slice(0, -spec.path.length);
  const read = (path: string): Value | undefined => valueIn(workspace, folder + path, spec.format);
  const wanted = new Set(
    job.entries.flatMap(({ entry }) =>
      entry.shape !== 'file' && entry.auxiliary
        ? pathKey([...entry.path, tokenOf(entry.value)])
        : [],
    ),
  );
  const judge = once(() => spec.auxiliaries?.(read) ?? (() => 'theirs' as const));

  const entries = record.entries.flatMap((entry): EntryRecord | [] => {
    const { shape, path, previous } = entry;
    if (!entry.auxiliary || wanted.has(pathKey([...path, entry.value]))) return entry;
    const value = shape === 'item' ? entry.value : valueAt(read(spec.path), path);
    const whose = judge()({ path, value, previous });
    if (whose === 'unsure') return { ...entry, auxiliary: false, adopted: true };
    return whose === 'ours' ? entry : [];
  });
  return { ...record, entries };
}
