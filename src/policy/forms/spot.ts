import type { Place, Problem } from '../../files/documents/model.js';
import {
  itemsOf,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';

/** A value in a source file, with the list that collects what is wrong there. */
export interface SourceSpot {
  file: string;
  path: KeyPath;
  value: Value | undefined;
  problems: Problem[];
}

export type Objection = Pick<Problem, 'message' | 'repair'>;

export function within(spot: SourceSpot, ...keys: KeyPath): SourceSpot {
  const { file, path, value, problems } = spot;
  return { file, path: path.concat(keys), value: valueAt(value, keys), problems };
}

export function itemSpots(list: SourceSpot): SourceSpot[] {
  return itemsOf(list.value).map((_, index) => within(list, index));
}

export function namedSpots(table: SourceSpot): [string, SourceSpot][] {
  return pairsOf(table.value).map(([name]) => [name, within(table, name)]);
}

export function placeOf({ file, path }: SourceSpot): Place {
  return { file, path };
}

/**
 * Records an objection, if there is one, at the spot or at a key within it. Returns nothing, so that
 * a reader can give up with it.
 */
export function refuse(
  spot: SourceSpot,
  objection: Objection | undefined,
  ...keys: KeyPath
): undefined {
  if (objection) spot.problems.push({ at: placeOf(within(spot, ...keys)), ...objection });
  return undefined;
}

/** Reads every spot, so that all mistakes are listed, and keeps what was read without any. */
export function readEach<Item>(
  spots: SourceSpot[],
  read: (spot: SourceSpot) => Item | undefined,
): Item[] {
  const items: Item[] = [];
  for (const spot of spots) {
    const before = spot.problems.length;
    const item = read(spot);
    if (item !== undefined && spot.problems.length === before) items.push(item);
  }
  return items;
}

/** The same for the entries of a table. */
export function readNamed<Item>(
  table: SourceSpot,
  read: (name: string, spot: SourceSpot) => Item | undefined,
): Item[] {
  const spots = namedSpots(table).map(([, spot]) => spot);
  return readEach(spots, (spot) => read(String(spot.path.at(-1)), spot));
}
