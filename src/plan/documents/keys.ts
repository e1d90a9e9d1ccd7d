import type { WantedEntry } from '../compile/model.js';
import { valueAt, type KeyPath } from '../../files/documents/value.js';
import type { KeyEntry } from '../../harnesses/entry.js';
import type { EntryRecord } from '../lock/model.js';
import {
  pathKey,
  recordSlot,
  reportSlot,
  retire,
  slotsOf,
  standing,
  tokenOf,
  type DocumentWork,
  type EntrySlot,
} from './slot.js';

/** Plans the single keys of a document. */
export function planKeys(work: DocumentWork, wanted: WantedEntry[], records: EntryRecord[]): void {
  const keys = wanted.flatMap((one) =>
    one.entry.shape === 'key' ? [{ entry: one.entry, wanted: one }] : [],
  );
  const slots = slotsOf(keys, ({ path }) => pathKey(path));
  const recorded = new Map(
    records.filter(({ shape }) => shape === 'key').map((record) => [pathKey(record.path), record]),
  );

  const wantedPaths = new Set(slots.map(({ entry }) => pathKey(entry.path)));
  for (const [key, record] of recorded) if (!wantedPaths.has(key)) retireKey(work, record);

  const written = slots.filter((slot) =>
    planKey(work, slot, recorded.get(pathKey(slot.entry.path))),
  );
  if (written.some(({ entry }) => entry.rank !== undefined)) arrangeRanked(work, slots);
}

function retireKey(work: DocumentWork, record: EntryRecord): void {
  const current = valueAt(work.original, record.path);
  // A key that someone has since given another value is theirs.
  if (current === undefined || tokenOf(current) !== record.value) return;
  if (!retire(work, record, record.path, current)) return;

  if (record.previous === undefined) work.draft.remove(record.path);
  else work.draft.set(record.path, record.previous);
}

/** True when the key is written or has to move. */
function planKey(
  work: DocumentWork,
  slot: EntrySlot<KeyEntry>,
  record: EntryRecord | undefined,
): boolean {
  const { path, value, displaced = false } = slot.entry;
  const current = valueAt(work.original, path);

  if (current !== undefined && tokenOf(current) === slot.token) {
    reportSlot(work, slot, displaced ? 'edited' : 'ineffective', path);
    recordSlot(work, slot, { record }, { previous: record?.previous });
    return displaced;
  }
  if (standing(work, slot) === 'held') return false;

  work.draft.set(path, value);
  reportSlot(work, slot, current === undefined ? 'missing' : 'edited', path);
  recordSlot(work, slot, undefined, { previous: record ? record.previous : current });
  return true;
}

/** Puts ranked keys, and the tables that lead to them, behind everything else. */
function arrangeRanked({ draft }: DocumentWork, slots: EntrySlot<KeyEntry>[]): void {
  const tables = new Map<string, { path: KeyPath; ranks: Map<string, number> }>();
  for (const { path, rank } of slots.map(({ entry }) => entry)) {
    if (rank === undefined || valueAt(draft.current(), path) === undefined) continue;
    // The top level is left alone: its order means nothing.
    for (let depth = 1; depth < path.length; depth++) {
      const parent = path.slice(0, depth);
      const table = tables.get(pathKey(parent)) ?? {
        path: parent,
        ranks: new Map<string, number>(),
      };
      tables.set(pathKey(parent), table);
      table.ranks.set(String(path[depth]), depth === path.length - 1 ? rank : 0);
    }
  }
  for (const { path, ranks } of tables.values()) draft.arrange(path, (key) => ranks.get(key) ?? -1);
}
