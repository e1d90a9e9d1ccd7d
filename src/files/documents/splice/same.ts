import { canonical, isTable, type Value } from '../value.js';

/** Whether two values are equal. With `ordered`, their tables' keys must also be in one order. */
export function isSame(a: Value | undefined, b: Value | undefined, ordered = false): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index], ordered));
  }
  if (isTable(a) && isTable(b)) {
    const [keys, others] = [Object.keys(a), Object.keys(b)];
    return (
      keys.length === others.length &&
      keys.every((key, index) => (ordered ? others[index] === key : Object.hasOwn(b, key))) &&
      keys.every((key) => isSame(a[key], b[key], ordered))
    );
  }
  if (a instanceof Date && b instanceof Date) return canonical(a) === canonical(b);
  return a === b || Object.is(a, b);
}
