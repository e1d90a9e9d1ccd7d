import { groupBy } from '../../../lib/collections/group-by.js';
import type { Member } from '../syntax.js';
import { isTable, valueAt, type KeyPath, type Table, type Value } from '../value.js';
import { align } from './align.js';

/** A member of a list or table as it will be written. */
export interface Step {
  value: Value;
  /** The index of the written member that it continues. */
  origin?: number;
  /** Its text is kept, but not its place. */
  moved?: boolean;
  key?: KeyPath;
}

export function listSteps(before: Value[], after: Value[]): Step[] {
  const origins = align(before, after);
  return after.map((value, index) => ({ value, origin: origins[index] }));
}

export function tableSteps(members: Member[], after: Table, ordered: boolean): Step[] {
  const kept = members.flatMap(({ path }, origin) => {
    const value = valueAt(after, path);
    return value === undefined ? [] : [{ value, origin, key: path }];
  });
  if (ordered) return inOrder(kept, after);
  const paths = kept.map(({ key }) => key);
  return [...kept, ...additions(after, paths, [])];
}

/** The keys of a table that no written path reaches. Under a dotted key, they are dotted too. */
function additions(table: Table, written: KeyPath[], prefix: KeyPath): Step[] {
  const byKey = groupBy(written, (path) => path[prefix.length]);
  return Object.entries(table).flatMap(([name, value]) => {
    const key = [...prefix, name];
    const paths = byKey.get(name);
    if (!paths) return [{ value, key }];
    const isDotted = paths.some((path) => path.length > key.length);
    return isDotted && isTable(value) ? additions(value, paths, key) : [];
  });
}

/**
 * A key stays where it is unless that would put it too early. A repeated key counts where it first
 * stands, and an integer counts nowhere, because that is how JavaScript orders them when it reads.
 */
function inOrder(kept: (Step & { origin: number; key: KeyPath })[], after: Table): Step[] {
  const byKey = groupBy(kept, ({ key }) => key[0]);
  const staying = new Set<Step>();
  const preceding = new Map<Step, Step[]>();
  const integers: Step[] = [];
  let waiting: Step[] = [];
  let last = -1;

  for (const [name, value] of Object.entries(after)) {
    const steps = byKey.get(name) ?? [];
    const [first] = steps;
    if (!first) {
      (isArrayIndex(name) ? integers : waiting).push({ value, key: [name] });
    } else if (isArrayIndex(name) || first.origin > last) {
      for (const step of steps) staying.add(step);
      if (isArrayIndex(name)) continue;
      preceding.set(first, waiting);
      waiting = [];
      last = first.origin;
    } else {
      for (const step of steps) waiting.push({ ...step, moved: true });
    }
  }
  const inPlace = kept.filter((step) => staying.has(step));
  return [
    ...inPlace.flatMap((step) => [...(preceding.get(step) ?? []), step]),
    ...integers,
    ...waiting,
  ];
}

function isArrayIndex(key: string): boolean {
  return /^(?:0|[1-9]\d*)$/.test(key) && Number(key) < 2 ** 32 - 1;
}
