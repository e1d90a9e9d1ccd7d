import { groupBy } from '../../lib/collections/group-by.js';
import { once } from '../../lib/collections/remembered.js';
import type { WantedEntry } from '../compile/model.js';
import { itemsOf, valueAt, type KeyPath, type Value } from '../../files/documents/value.js';
import type { ItemEntry } from '../../harnesses/entry.js';
import { claimItems } from './claims.js';
import { editedList } from './list-edit.js';
import { digest, type EntryRecord } from '../lock/model.js';
import {
  pathKey,
  recordSlot,
  reportSlot,
  retire,
  slotsOf,
  standing,
  type DocumentWork,
  type EntrySlot,
} from './slot.js';

/** Plans the items of every list of a document. */
export function planItems(work: DocumentWork, wanted: WantedEntry[], records: EntryRecord[]): void {
  const items = wanted.flatMap((one) =>
    one.entry.shape === 'item' ? [{ entry: one.entry, wanted: one }] : [],
  );
  const wantedIn = groupBy(items, ({ entry }) => pathKey(entry.path));
  const recordedIn = groupBy(
    records.filter(({ shape }) => shape === 'item'),
    ({ path }) => pathKey(path),
  );

  for (const key of new Set([...wantedIn.keys(), ...recordedIn.keys()])) {
    const slots = slotsOf(wantedIn.get(key) ?? [], (_entry, token) => token);
    const recorded = recordedIn.get(key) ?? [];
    planList(work, slots[0]?.entry.path ?? recorded[0]?.path ?? [], slots, recorded);
  }
}

function planList(
  work: DocumentWork,
  path: KeyPath,
  slots: EntrySlot<ItemEntry>[],
  records: EntryRecord[],
): void {
  const list = itemsOf(valueAt(work.original, path));
  const items = list.map((item) => work.spec.split?.(item)?.ours ?? item);
  const identify = (value: Value): string | undefined => {
    const identity = work.spec.identify?.(value, path);
    return identity === undefined || typeof value === 'string' ? identity : digest(identity);
  };
  const recordIdentity = (record: EntryRecord): string | undefined =>
    record.identity ?? identify(record.value);
  const { slotItems, staleItems, spareCopies } = claimItems(
    items,
    slots,
    records,
    identify,
    recordIdentity,
  );

  const edits = new Map<number, Value | undefined>();
  for (const [record, index] of staleItems) {
    if (retire(work, record, [...path, index], items[index] ?? null)) edits.set(index, undefined);
  }
  for (const [index, slot] of spareCopies) {
    reportSlot(work, slot, 'repeated', [...path, index]);
    edits.set(index, undefined);
  }

  const recordByToken = new Map(records.map((record) => [record.value, record]));
  const recordByIdentity = once(
    () => new Map(records.map((record) => [recordIdentity(record), record])),
  );
  const recordAlike = (identity: string | undefined): EntryRecord | undefined =>
    identity === undefined ? undefined : recordByIdentity().get(identity);
  const added: Value[] = [];

  for (const slot of slots) {
    const { value } = slot.entry;
    const extra = { identity: typeof value === 'string' ? undefined : identify(value) };
    const record = recordByToken.get(slot.token) ?? recordAlike(extra.identity ?? identify(value));
    const match = slotItems.get(slot);

    if (match?.token === slot.token) {
      reportSlot(work, slot, 'ineffective', [...path, match.index]);
      recordSlot(work, slot, { record }, extra);
      continue;
    }

    const isHeld = standing(work, slot) === 'held';
    const isOurs = record ? !record.adopted : isOursUnrecorded(work, slot);
    // Somebody respelt it to the same effect, which is theirs to do.
    if (isHeld && !(isOurs && match && match.token === record?.value)) {
      if (match) recordSlot(work, slot, { record }, extra);
      continue;
    }

    const replaces = match && isOurs;
    if (replaces) edits.set(match.index, value);
    else added.push(value);
    reportSlot(
      work,
      slot,
      replaces ? 'edited' : 'missing',
      replaces ? [...path, match.index] : path,
    );
    recordSlot(work, slot, undefined, extra);
  }

  if (edits.size + added.length === 0) return;
  work.draft.setList(path, editedList(list, { changed: edits, added }, work.spec));
}

/** With the lock gone, an item is still plainly ours in a file of ours, or when it bears our mark. */
function isOursUnrecorded({ spec }: DocumentWork, { entry }: EntrySlot<ItemEntry>): boolean {
  return spec.header !== undefined || entry.signed === true;
}
