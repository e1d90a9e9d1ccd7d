import { groupBy } from '../group-by.js';

/** The items whose keys are equal in value, so that a key can be a list of fields. */
export function groupsOf<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => unknown,
): [Item, ...Item[]][] {
  return [...groupBy(items, (item) => JSON.stringify(keyOf(item))).values()];
}
