import type { Value } from '../../files/documents/value.js';
import type { ConfigFile } from '../../harnesses/config-file.js';
import { tokenOf } from './slot.js';

export interface ListEdit {
  /** By index: an item's new value, or undefined when it goes. */
  changed: Map<number, Value | undefined>;
  added: Value[];
}

/** A list after an edit. What others have put into one of our items keeps that item's place. */
export function editedList(items: Value[], edit: ListEdit, spec: ConfigFile): Value[] {
  const evicted: Value[] = [];
  const places = items.map((item, index) => {
    if (!edit.changed.has(index)) return item;
    const next = edit.changed.get(index);
    const theirs = spec.split?.(item)?.theirs;
    if (theirs !== undefined && next !== undefined) evicted.push(next);
    return theirs ?? next;
  });

  const added = [...evicted, ...edit.added];
  if (spec.vacancy !== undefined) return withPositionsKept(places, added, spec.vacancy);
  return [...places.filter((item) => item !== undefined), ...added];
}

/** New items take the vacant places first. A vacancy stays only while something stands behind it. */
function withPositionsKept(places: (Value | undefined)[], added: Value[], vacancy: Value): Value[] {
  const vacant = tokenOf(vacancy);
  const waiting = added.toReversed();
  const filled = places.map((item) =>
    item === undefined || tokenOf(item) === vacant ? waiting.pop() : item,
  );
  const end = filled.findLastIndex((item) => item !== undefined) + 1;
  const kept = filled.slice(0, end).map((item) => (item === undefined ? vacancy : item));
  return [...kept, ...waiting.reverse()];
}
