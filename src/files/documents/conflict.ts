import {
  canonical,
  isTable,
  itemsOf,
  pairsOf,
  tableOf,
  valueAt,
  type KeyPath,
  type Value,
} from './value.js';

export interface Sides<Version> {
  ours: Version;
  theirs: Version;
  /** What both started from, where that is known. */
  base?: Version;
}

const HUNK =
  /^(\uFEFF?)<{7}(?: .*)?\r?\n([^]*?)(?:^\|{7}(?: .*)?\r?\n([^]*?))?^={7}\r?\n([^]*?)^>{7}(?: .*)?(?:\r?\n|$)/gm;

/** The text with each side of git's conflict markers taken, or undefined when it has none. */
export function sidesOf(text: string): Sides<string> | undefined {
  if (!text.includes('<<<<<<<') || !text.includes('>>>>>>>')) return undefined;
  const hunks = [...text.matchAll(HUNK)];
  if (hunks.length === 0) return undefined;
  const hasBase = hunks.every((hunk) => hunk[3] !== undefined);
  return {
    ours: text.replace(HUNK, '$1$2'),
    theirs: text.replace(HUNK, '$1$4'),
    base: hasBase ? text.replace(HUNK, '$1$3') : undefined,
  };
}

export interface MergeRules {
  /** The items of the list at this path stand each for itself, so both sides' can be kept. */
  isSet(path: KeyPath): boolean;
  /** The value at this path is generated, so either side's will do. */
  isGenerated(path: KeyPath): boolean;
}

/** Both sides' changes in one value. The paths that they changed in different ways go to `clashes`. */
export function mergeValues(
  { ours, theirs, base }: Sides<Value | undefined>,
  rules: MergeRules,
  clashes: KeyPath[],
  path: KeyPath = [],
): Value | undefined {
  const same = (one: Value | undefined, other: Value | undefined): boolean =>
    one === undefined || other === undefined ? one === other : canonical(one) === canonical(other);
  if (same(ours, theirs) || same(theirs, base)) return ours;
  if (same(ours, base)) return theirs;

  // A table or list that one side emptied may have gone with its last entry.
  if ([ours, theirs].every((side) => side === undefined || isTable(side))) {
    const keysOf = (side: Value | undefined): string[] => pairsOf(side).map(([key]) => key);
    const isWhole = ours !== undefined && theirs !== undefined;
    if (isWhole || !rules.isGenerated(path)) {
      return tableOf(
        woven(keysOf(ours), keysOf(theirs), String).map((key) => {
          const [left, right, earlier] = [ours, theirs, base].map((side) => valueAt(side, [key]));
          const sides = { ours: left, theirs: right, base: earlier };
          return [key, mergeValues(sides, rules, clashes, [...path, key])];
        }),
      );
    }
  }
  if (
    rules.isSet(path) &&
    [ours, theirs].every((side) => side === undefined || Array.isArray(side))
  ) {
    return mergeSets({ ours: itemsOf(ours), theirs: itemsOf(theirs), base: itemsOf(base) });
  }
  if (!rules.isGenerated(path)) clashes.push(path);
  return ours ?? theirs;
}

/** What either side added, less what either took away. */
function mergeSets({ ours, theirs, base }: Required<Sides<Value[]>>): Value[] {
  const [left, right, earlier] = [ours, theirs, base].map((items) => new Set(items.map(canonical)));
  const stays = (key: string): boolean =>
    !earlier?.has(key) || Boolean(left?.has(key) && right?.has(key));
  return woven(ours, theirs, canonical).filter((item) => stays(canonical(item)));
}

/** Both lists as one. In some files the last match wins, so each item stays before its successor. */
function woven<Item>(ours: Item[], theirs: Item[], keyOf: (item: Item) => string): Item[] {
  const known = new Set(ours.map(keyOf));
  const before = new Map<string, Item[]>();
  let waiting: Item[] = [];
  for (const item of theirs) {
    const key = keyOf(item);
    if (!known.has(key)) {
      waiting.push(item);
    } else if (!before.has(key)) {
      before.set(key, waiting);
      waiting = [];
    }
  }
  const merged = ours.flatMap((item) => [...(before.get(keyOf(item))?.splice(0) ?? []), item]);
  return [...merged, ...waiting];
}
