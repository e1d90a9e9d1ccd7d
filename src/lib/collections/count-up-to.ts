/** How many items of an ascending list are at most `limit`, found by halving. */
export function countUpTo<Item extends number | string>(ascending: Item[], limit: Item): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? limit) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
