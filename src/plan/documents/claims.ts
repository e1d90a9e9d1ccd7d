import { canonical, type Value } from '../../files/documents/value.js';
import type { ItemEntry } from '../../harnesses/entry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { once } from '../../lib/collections/remembered.js';
import type { EntryRecord } from '../lock/model.js';
import { tokenOf, type EntrySlot } from './slot.js';

export type ItemSlot = EntrySlot<ItemEntry>;

/** Which items of a list belong to which slots and records. Items are given by their index. */
interface Claims {
  /** The slots whose very value is there. */
  equal: Map<ItemSlot, number>;
  /** The slots of which only an edited or respelt item is there. */
  alike: Map<ItemSlot, number>;
  /** The items of records that no slot wants. */
  stale: Map<EntryRecord, number>;
  /** Further copies of a signed item, as a merge of two branches can leave them. */
  spare: Map<number, ItemSlot>;
}

/** Pairs items with slots and records: equal values first, then whatever shares an identity. */
export function claimItems(
  items: Value[],
  slotsByValue: Map<string, ItemSlot>,
  records: EntryRecord[],
  identify: (value: Value) => string | undefined,
): Claims {
  const claims: Claims = { equal: new Map(), alike: new Map(), stale: new Map(), spare: new Map() };
  // Ours were appended, so of two equal items the last is the likelier to be ours.
  const unclaimed: number[] = [];
  for (let index = items.length - 1; index >= 0; index--) {
    const slot = slotsByValue.get(canonical(items[index]));
    if (slot && !claims.equal.has(slot)) claims.equal.set(slot, index);
    else unclaimed.push(index);
  }
  if (unclaimed.length === 0) return claims;

  const free = new Set(unclaimed.reverse());
  const taker = (keyOf: (item: Value) => string | undefined) => {
    const groups = groupBy(free, (index) => keyOf(items[index] ?? null));
    return (key: string | undefined): number | undefined => {
      const index = key === undefined ? undefined : groups.get(key)?.pop();
      if (index !== undefined) free.delete(index);
      return index;
    };
  };
  const claim = <Claimant>(
    claimed: Map<Claimant, number>,
    claimants: Claimant[],
    take: (claimant: Claimant) => number | undefined,
  ): void => {
    for (const claimant of claimants) {
      const index = claimed.has(claimant) ? undefined : take(claimant);
      if (index !== undefined) claimed.set(claimant, index);
    }
  };

  const slots = [...slotsByValue.values()];
  const tokens = new Set(slots.map(({ entry }) => tokenOf(entry.value)));
  const unmatched = slots.filter((slot) => !claims.equal.has(slot));
  const continued = once(() => new Set(unmatched.map(({ entry }) => identify(entry.value))));
  const stale = records.filter((record) => {
    if (tokens.has(record.value)) return false;
    const identity = record.identity ?? identify(record.value);
    return identity === undefined || record.adopted || !continued().has(identity);
  });

  const takeEqual = taker(tokenOf);
  claim(claims.stale, stale, ({ value }) => takeEqual(value));
  const takeAlike = taker(identify);
  claim(claims.alike, unmatched, ({ entry }) => takeAlike(identify(entry.value)));
  claim(claims.stale, stale, ({ identity, value }) => takeAlike(identity ?? identify(value)));

  for (const slot of slots.filter(({ entry }) => entry.signed)) {
    const identity = identify(slot.entry.value);
    for (let index = takeAlike(identity); index !== undefined; index = takeAlike(identity)) {
      claims.spare.set(index, slot);
    }
  }
  return claims;
}
