import { countUpTo } from './count-up-to.js';
import { groupBy } from './group-by.js';
import { once } from './remembered.js';

/** Finds the few patterns that could match a text, by the literal text that each starts with. */
export interface PrefixIndex<Item> {
  /** The items whose head starts `text`. */
  leading(text: string): Item[];
  /** Those, and the items whose head starts with `head`. */
  related(head: string): Item[];
  /** How many those are, without listing them. */
  countRelated(head: string): number;
}

export function prefixIndex<Item>(
  items: Iterable<Item>,
  headOf: (item: Item) => string,
): PrefixIndex<Item> {
  const byHead = groupBy(items, headOf);
  const heads = [...byHead.keys()].sort();
  const lengths = [...new Set(heads.map((head) => head.length))];
  const under = (head: string): Item[] => byHead.get(head) ?? [];

  const leading = (text: string): Item[] => {
    let found: Item[] = [];
    for (const length of lengths) {
      const group = length <= text.length && byHead.get(text.slice(0, length));
      if (group) found = found.concat(group);
    }
    return found;
  };

  const related = (head: string): Item[] => {
    const longer = heads.slice(countUpTo(heads, head), countUpTo(heads, `${head}\uffff`));
    return leading(head).concat(longer.flatMap(under));
  };

  const totals = once(() => {
    let total = 0;
    return [0, ...heads.map((head) => (total += under(head).length))];
  });
  const countRelated = (head: string): number => {
    const upTo = (limit: string): number => totals()[countUpTo(heads, limit)] ?? 0;
    const starts = lengths.filter((length) => length <= head.length);
    return starts.reduce(
      (count, length) => count + under(head.slice(0, length)).length,
      upTo(`${head}\uffff`) - upTo(head),
    );
  };

  return { leading, related, countRelated };
}

/** The text of a pattern before its first wildcard. A space goes too, as `a *` may match `a`. */
export function literalHead(pattern: string): string {
  const wildcard = pattern.search(/[*?]/);
  return wildcard < 0 ? pattern : pattern.slice(0, wildcard).trimEnd();
}
