import type { Place } from '../../files/documents/model.js';
import type { Rating } from '../../harnesses/common/access/model.js';
import type { AccessChange } from '../../model/access.js';

/** One difference in what one agent can do. Those that say the same become one row. */
export interface Shift extends Rating, Pick<AccessChange, 'direction' | 'before' | 'after'> {
  /** A sentence that says how it came about, where the values do not. */
  note?: string;
  /** In the files after the change, or else `lost`: the limit or grant that is gone. */
  at: Place;
  lost?: Place;
  /** It is about a hook, which other agents may run too. */
  isHook?: boolean;
  server?: string;
  /** The policy asks for it, so the comparison of the policies warns of it. */
  isStated?: boolean;
}

/** Where something was, for a line of the file as it is now. A position in a list is another's. */
export function vacated({ file, path = [] }: Place): Place {
  const position = path.findIndex((key) => typeof key === 'number');
  return { file, path: position < 0 ? path : path.slice(0, position) };
}

/** Pairs items off, by each likeness in turn. Items that share a likeness count as one. */
export function paired<Item>(
  before: Item[],
  after: Item[],
  likenesses: ((item: Item, side: 'before' | 'after') => string | undefined)[],
): { pairs: [Item, Item][]; gone: Item[]; added: Item[] } {
  const pairs: [Item, Item][] = [];
  let [gone, added] = [before, after];
  for (const likeness of likenesses) {
    if (gone.length === 0 || added.length === 0) break;
    const earlier = new Map(gone.map((item) => [likeness(item, 'before'), item]));
    const met = new Set<string | undefined>();
    added = added.filter((item) => {
      const key = likeness(item, 'after');
      const twin = key === undefined ? undefined : earlier.get(key);
      if (twin === undefined) return true;
      pairs.push([twin, item]);
      met.add(key);
      return false;
    });
    gone = gone.filter((item) => !met.has(likeness(item, 'before')));
  }
  return { pairs, gone, added };
}
