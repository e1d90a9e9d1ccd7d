import { groupBy } from '../../lib/collections/group-by.js';
import { once } from '../../lib/collections/remembered.js';
import type { Value } from '../../files/documents/value.js';
import type { ItemEntry } from '../../harnesses/entry.js';
import type { EntryRecord } from '../lock/model.js';
import { tokenOf, type EntrySlot } from './slot.js';

interface Claims {
  slotItems: Map<EntrySlot<ItemEntry>, { index: number; token: string }>;
  /** The items of records that no slot wants. */
  staleItems: Map<EntryRecord, number>;
  /** By index: further copies of a signed item, as a merge of two branches can leave them. */
  spareCopies: Map<number, EntrySlot<ItemEntry>>;
}

/** Pairs items with slots and records: equal values first, then whatever shares an identity. */
export function claimItems(
  items: Value[],
  slots: EntrySlot<ItemEntry>[],
  records: EntryRecord[],
  identify: (value: Value) => string | undefined,
  recordIdentity: (record: EntryRecord) => string | undefined,
): Claims {
  const free = new Set(items.map((value, index) => ({ value, index, token: tokenOf(value) })));
  const claims: Claims = { slotItems: new Map(), staleItems: new Map(), spareCopies: new Map() };
  const taker = (keyOf: (item: { value: Value; token: string }) => string | undefined) => {
    const groups = groupBy(free, keyOf);
    return (key: string | undefined): { index: number; token: string } | undefined => {
      // Ours were appended, so of two equal items the last is the likelier to be ours.
      const item = key === undefined ? undefined : groups.get(key)?.pop();
      if (item) free.delete(item);
      return item;
    };
  };
  const claimForSlots = (
    take: (slot: EntrySlot<ItemEntry>) => { index: number; token: string } | undefined,
  ): void => {
    for (const slot of slots) {
      const item = claims.slotItems.has(slot) ? undefined : take(slot);
      if (item) claims.slotItems.set(slot, item);
    }
  };

  const takeEqual = taker(({ token }) => token);
  claimForSlots((slot) => takeEqual(slot.token));

  const tokens = new Set(slots.map(({ token }) => token));
  const unwanted = records.filter((record) => !tokens.has(record.value));
  const unmatched = slots.filter((slot) => !claims.slotItems.has(slot));
  const continued = once(() => new Set(unmatched.map((slot) => identify(slot.entry.value))));
  const stale = unwanted.filter((record) => {
    const identity = recordIdentity(record);
    return identity === undefined || record.adopted || !continued().has(identity);
  });
  const claimForStale = (take: (record: EntryRecord) => { index: number } | undefined): void => {
    for (const record of stale) {
      const item = claims.staleItems.has(record) ? undefined : take(record);
      if (item) claims.staleItems.set(record, item.index);
    }
  };
  claimForStale((record) => takeEqual(record.value));

  const takeAlike = taker(({ value }) => identify(value));
  if (free.size > 0) claimForSlots((slot) => takeAlike(identify(slot.entry.value)));
  claimForStale((record) => takeAlike(recordIdentity(record)));

  const signed = slots.filter(({ entry }) => entry.signed);
  for (const slot of signed) {
    const identity = identify(slot.entry.value);
    for (let item = takeAlike(identity); item; item = takeAlike(identity)) {
      claims.spareCopies.set(item.index, slot);
    }
  }
  return claims;
}
