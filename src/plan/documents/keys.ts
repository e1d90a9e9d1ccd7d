import { canonical, valueAt, type KeyPath } from '../../files/documents/value.js';
import type { KeyEntry } from '../../harnesses/entry.js';
import type { WantedEntry } from '../compile/model.js';
import type { EntryRecord } from '../lock/model.js';
import {
  addToSlot,
  pathKey,
  recordSlot,
  reportSlot,
  retire,
  staysHeld,
  tokenOf,
  type DocumentWork,
  type EntrySlot,
} from './slot.js';

/** Plans the single keys of a document. */
export function planKeys(work: DocumentWork, wanted: WantedEntry[], records: EntryRecord[]): void {
  const slots = new Map<string, EntrySlot<KeyEntry>>();
  for (const one of wanted) {
    if (one.entry.shape === 'key') addToSlot(slots, pathKey(one.entry.path), one.entry, one);
  }
  const recorded = new Map<string, EntryRecord>();
  for (const record of records) {
    if (record.shape === 'key') recorded.set(pathKey(record.path), record);
  }

  recorded.forEach((record, key) => {
    if (!slots.has(key)) retireKey(work, record);
  });
  let isOrderAtStake = false;
  slots.forEach((slot, key) => {
    const isWritten = planKey(work, slot, recorded.get(key));
    isOrderAtStake ||= isWritten && slot.entry.rank !== undefined;
  });
  if (isOrderAtStake) arrangeRanked(work, [...slots.values()]);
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

  if (current === value || (current !== undefined && canonical(current) === canonical(value))) {
    reportSlot(work, slot, displaced ? 'edited' : 'ineffective', path);
    work.unrecorded.push(() => recordSlot(work, slot, { record }, { previous: record?.previous }));
    return displaced;
  }
  if (staysHeld(work, slot)) return false;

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
