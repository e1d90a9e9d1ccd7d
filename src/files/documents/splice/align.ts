import { canonical, isTable, valueAt, type Value } from '../value.js';
import { isSame } from './same.js';

/** For each item of a new list, the index of the old item that it continues. These only rise. */
export type Origins = (number | undefined)[];

/** A run of new items with no origin, and the old items that are free at that spot. */
interface Gap {
  fresh: number[];
  free: number[];
}

/** How far to look for the old form of an edited item. It keeps the time linear. */
const LOOKAHEAD = 16;

/** Matches a list with its new form, in the manner of a patience diff. */
export function align(before: Value[], after: Value[]): Origins {
  const [oldNames, newNames] = [before.map(canonical), after.map(canonical)];
  const origins = anchors(oldNames, newNames);
  for (const gap of gapsIn(origins, before.length)) matchRepeated(gap, oldNames, newNames, origins);
  for (const gap of gapsIn(origins, before.length)) matchEdited(gap, before, after, origins);
  return origins;
}

/** The longest run, in order, of items that occur once in each list. */
function anchors(oldNames: string[], newNames: string[]): Origins {
  interface Link {
    from: number;
    to: number;
    previous: Link | undefined;
  }
  const [oldIndexes, newIndexes] = [soleIndexes(oldNames), soleIndexes(newNames)];
  const piles: Link[] = [];
  for (const [name, to] of newIndexes) {
    const from = oldIndexes.get(name);
    if (from === undefined || to === undefined) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((piles[middle]?.from ?? 0) < from) low = middle + 1;
      else high = middle;
    }
    piles[low] = { from, to, previous: piles[low - 1] };
  }

  const origins: Origins = newNames.map(() => undefined);
  for (let link = piles.at(-1); link; link = link.previous) origins[link.to] = link.from;
  return origins;
}

function soleIndexes(names: string[]): Map<string, number | undefined> {
  const indexes = new Map<string, number | undefined>();
  names.forEach((name, index) => indexes.set(name, indexes.has(name) ? undefined : index));
  return indexes;
}

function gapsIn(origins: Origins, oldLength: number): Gap[] {
  const gaps: Gap[] = [];
  let fresh: number[] = [];
  let next = 0;
  for (const [index, origin] of [...origins, oldLength].entries()) {
    if (origin === undefined) {
      fresh.push(index);
      continue;
    }
    if (fresh.length > 0 && origin > next) {
      gaps.push({ fresh, free: Array.from({ length: origin - next }, (_, step) => next + step) });
    }
    fresh = [];
    next = origin + 1;
  }
  return gaps;
}

function matchRepeated(gap: Gap, oldNames: string[], newNames: string[], origins: Origins): void {
  const waiting = new Map<string | undefined, number[]>();
  for (const index of gap.free.toReversed()) {
    const queue = waiting.get(oldNames[index]) ?? [];
    queue.push(index);
    waiting.set(oldNames[index], queue);
  }
  let last = -1;
  for (const index of gap.fresh) {
    const queue = waiting.get(newNames[index]) ?? [];
    let origin = queue.pop();
    while (origin !== undefined && origin < last) origin = queue.pop();
    origins[index] = origin;
    last = origin ?? last;
  }
}

/** An item that changed is edited where it stands, so that its comments and layout survive. */
function matchEdited(
  { fresh, free }: Gap,
  before: Value[],
  after: Value[],
  origins: Origins,
): void {
  if (fresh.length === free.length) {
    fresh.forEach((index, step) => (origins[index] = free[step]));
    return;
  }
  let next = 0;
  for (const index of fresh) {
    const scores = free
      .slice(next, next + LOOKAHEAD)
      .map((candidate) => before[candidate])
      .map((old) => Math.max(likeness(old, after[index]), likeness(after[index], old)));
    const best = Math.max(0, ...scores);
    if (best < 0.5) continue;
    next += scores.indexOf(best);
    origins[index] = free[next++];
  }
}

/** How much of one value another has, from 0 to 1. */
function likeness(before: Value | undefined, after: Value | undefined): number {
  let scores: number[];
  if (Array.isArray(before) && Array.isArray(after)) {
    scores = before.map((item, index) => likeness(item, after[index]));
  } else if (isTable(before) && isTable(after)) {
    scores = Object.entries(before).map(([key, item]) => likeness(item, valueAt(after, [key])));
  } else {
    return isSame(before, after) ? 1 : 0;
  }
  return scores.length === 0 ? 1 : scores.reduce((sum, score) => sum + score) / scores.length;
}
