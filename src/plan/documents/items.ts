import {
  canonical,
  itemsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import type { ConfigFile } from '../../harnesses/config-file.js';
import { once } from '../../lib/collections/remembered.js';
import type { WantedEntry } from '../compile/model.js';
import { digest, type EntryRecord } from '../lock/model.js';
import { claimItems, type ItemSlot } from './claims.js';
import {
  addToSlot,
  pathKey,
  recordSlot,
  reportSlot,
  retire,
  staysHeld,
  tokenOf,
  type DocumentWork,
} from './slot.js';

/** What is wanted in one list, by each value's canonical text, and what was recorded for it. */
interface ListJob {
  path: KeyPath;
  slots: Map<string, ItemSlot>;
  records: EntryRecord[];
}

interface ListEdit {
  /** By index: an item's new value, or undefined when it goes. */
  changed: Map<number, Value | undefined>;
  added: Value[];
}

/** Plans the items of every list of a document. */
export function planItems(work: DocumentWork, wanted: WantedEntry[], records: EntryRecord[]): void {
  const lists = new Map<string, ListJob>();
  let latest: ListJob | undefined;
  const listAt = (path: KeyPath): ListJob => {
    // Neighbours are nearly always for the same list.
    if (latest && isSamePath(latest.path, path)) return latest;
    const key = pathKey(path);
    latest = lists.get(key);
    if (!latest) lists.set(key, (latest = { path, slots: new Map(), records: [] }));
    return latest;
  };

  for (const one of wanted) {
    const { entry } = one;
    if (entry.shape === 'item')
      addToSlot(listAt(entry.path).slots, canonical(entry.value), entry, one);
  }
  for (const record of records) {
    if (record.shape === 'item') listAt(record.path).records.push(record);
  }
  for (const list of lists.values()) planList(work, list);
}

function isSamePath(one: KeyPath, other: KeyPath): boolean {
  return one.length === other.length && one.every((key, depth) => key === other[depth]);
}

function planList(work: DocumentWork, { path, slots, records }: ListJob): void {
  const list = itemsOf(valueAt(work.original, path));
  const items = list.map((item) => work.spec.split?.(item)?.ours ?? item);
  const identify = (value: Value): string | undefined => {
    const identity = work.spec.identify?.(value, path);
    return identity === undefined || typeof value === 'string' ? identity : digest(identity);
  };
  const claims = claimItems(items, slots, records, identify);

  const edit: ListEdit = { changed: new Map(), added: [] };
  for (const [record, index] of claims.stale) {
    if (retire(work, record, [...path, index], items[index] ?? null))
      edit.changed.set(index, undefined);
  }
  for (const [index, slot] of claims.spare) {
    reportSlot(work, slot, 'repeated', path, index);
    edit.changed.set(index, undefined);
  }

  const recordOf = recordFinder(records, identify);
  const record = (slot: ItemSlot, isFound: boolean): void => {
    const { value } = slot.entry;
    const identity = typeof value === 'string' ? undefined : identify(value);
    recordSlot(work, slot, isFound ? { record: recordOf(value) } : undefined, { identity });
  };
  work.unrecorded.push(() => claims.equal.forEach((_index, slot) => record(slot, true)));

  for (const slot of slots.values()) {
    const equal = claims.equal.get(slot);
    if (equal !== undefined) {
      reportSlot(work, slot, 'ineffective', path, equal);
      continue;
    }

    const { value } = slot.entry;
    const [recorded, alike] = [recordOf(value), claims.alike.get(slot)];
    const isOurs = recorded ? !recorded.adopted : isOursUnrecorded(work, slot);
    const replaced = isOurs ? alike : undefined;
    const isAsWritten =
      replaced !== undefined && tokenOf(items[replaced] ?? null) === recorded?.value;
    // Somebody respelt it to the same effect, which is theirs to do.
    if (staysHeld(work, slot) && !isAsWritten) {
      if (alike !== undefined) record(slot, true);
      continue;
    }

    if (replaced === undefined) edit.added.push(value);
    else edit.changed.set(replaced, value);
    const state = replaced === undefined ? 'missing' : departure(items[replaced] ?? null, slot);
    reportSlot(work, slot, state, path, replaced);
    record(slot, false);
  }

  if (edit.changed.size + edit.added.length === 0) return;
  work.draft.setList(path, editedList(list, edit, work.spec));
}

function departure(item: Value, { entry }: ItemSlot): 'outdated' | 'edited' {
  return entry.formerly?.some((form) => canonical(form) === canonical(item))
    ? 'outdated'
    : 'edited';
}

/** Finds the record of this very value, or else of an item with its identity. */
function recordFinder(
  records: EntryRecord[],
  identify: (value: Value) => string | undefined,
): (value: Value) => EntryRecord | undefined {
  const byToken = once(() => new Map(records.map((record) => [record.value, record])));
  const byIdentity = once(
    () => new Map(records.map((record) => [record.identity ?? identify(record.value), record])),
  );
  const alike = (identity: string | undefined): EntryRecord | undefined =>
    identity === undefined ? undefined : byIdentity().get(identity);
  return (value) =>
    records.length === 0 ? undefined : (byToken().get(tokenOf(value)) ?? alike(identify(value)));
}

/** With the lock gone, an item is still plainly ours in a file of ours, or when it bears our mark. */
function isOursUnrecorded({ spec }: DocumentWork, { entry }: ItemSlot): boolean {
  return spec.header !== undefined || entry.signed === true;
}

/** A list after an edit. What others have put into one of our items keeps that item's place. */
function editedList(items: Value[], edit: ListEdit, spec: ConfigFile): Value[] {
  const evicted: Value[] = [];
  const places = items.map((item, index) => {
    if (!edit.changed.has(index)) return item;
    const next = edit.changed.get(index);
    const theirs = spec.split?.(item)?.theirs;
    if (theirs !== undefined && next !== undefined) evicted.push(next);
    return theirs ?? next;
  });

  const added = [...evicted, ...edit.added];
  if (spec.vacancy !== undefined) return withPositionsKept(places, added, spec.vacancy);
  return [...places.filter((item) => item !== undefined), ...added];
}

/** New items take the vacant places first. A vacancy stays only while something stands behind it. */
function withPositionsKept(places: (Value | undefined)[], added: Value[], vacancy: Value): Value[] {
  const vacant = tokenOf(vacancy);
  const waiting = added.toReversed();
  const filled = places.map((item) =>
    item === undefined || tokenOf(item) === vacant ? waiting.pop() : item,
  );
  const end = filled.findLastIndex((item) => item !== undefined) + 1;
  const kept = filled.slice(0, end).map((item) => (item === undefined ? vacancy : item));
  return [...kept, ...waiting.reverse()];
}
