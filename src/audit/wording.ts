import { listed } from '../reports/plural.js';

const MAX_NAMED = 5;

/** "`a`, `b` and `c`", or the first few and how many more. */
export function someOf(names: string[]): string {
  const quoted = names.slice(0, MAX_NAMED).map((name) => `\`${name}\``);
  return listed(
    names.length > MAX_NAMED ? [...quoted, `${names.length - MAX_NAMED} more`] : quoted,
  );
}
