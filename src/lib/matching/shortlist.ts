const GRAM = 4;

/** The items that may match any of some texts, in their first order. */
export type Shortlist<Item> = (...texts: string[]) => Item[];

/**
 * Spares a call from being compared with every rule. `literals` gives pieces of text, all of which
 * a matching text holds. Each item is filed under its rarest run of a few characters, so a lookup
 * takes time by the length of the text rather than by the number of items.
 */
export function shortlist<Item>(
  items: Item[],
  literals: (item: Item) => string[],
): Shortlist<Item> {
  const gramsOfItems = items.map((item) => literals(item).flatMap(gramsOf));
  const counts = new Map<string, number>();
  for (const gram of gramsOfItems.flat()) counts.set(gram, (counts.get(gram) ?? 0) + 1);

  const rarer = (best: string, gram: string): string =>
    (counts.get(gram) ?? 0) < (counts.get(best) ?? Infinity) ? gram : best;
  const filed = new Map<string, number[]>();
  gramsOfItems.forEach((grams, index) => {
    // An item with no run that long goes under the empty one, which every text holds.
    const key = grams.reduce(rarer, '');
    const indexes = filed.get(key) ?? [];
    indexes.push(index);
    filed.set(key, indexes);
  });

  return (...texts) =>
    [...new Set(['', ...texts.flatMap(gramsOf)])]
      .flatMap((gram) => filed.get(gram) ?? [])
      .sort((left, right) => left - right)
      .flatMap((index) => items.slice(index, index + 1));
}

function gramsOf(text: string): string[] {
  const folded = text.toLowerCase();
  const count = Math.max(0, folded.length - GRAM + 1);
  return Array.from({ length: count }, (_, start) => folded.slice(start, start + GRAM));
}
