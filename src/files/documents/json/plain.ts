import { attempt } from '../../../lib/attempt.js';
import { MAX_DEPTH } from '../syntax.js';
import type { Table, Value } from '../value.js';

/** All of a JSON text but the colons that follow its keys. */
const NOT_A_COLON = /"[^"\\]*(?:\\.[^"\\]*)*"|[^":]+/g;

/**
 * The value of a text that is standard JSON with no key twice, which nearly all are. The built-in
 * parser reads those many times faster. Undefined for any other text.
 */
export function plainJson(text: string): Value | undefined {
  return attempt(() => {
    const value = JSON.parse(text) as Value;
    return adopt(value, MAX_DEPTH) === text.replace(NOT_A_COLON, '').length ? value : undefined;
  });
}

/** Takes away the tables' prototypes, and counts their keys. NaN when the nesting is too deep. */
function adopt(value: Value, room: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (room === 0) return NaN;

  const isList = Array.isArray(value);
  const members: Value[] = isList
    ? value
    : Object.values(Object.setPrototypeOf(value, null) as Table);
  return members.reduce<number>(
    (keys, member) => keys + adopt(member, room - 1),
    isList ? 0 : members.length,
  );
}
