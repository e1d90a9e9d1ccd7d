import { listed } from './plural.js';

const LONGEST_SHOWN = 24;
const MOST_LISTED = 5;

/**
 * An unknown word as a message may show it. A credential pasted in the wrong place is an unknown
 * word too, so anything that does not look like a short name becomes `otherwise`.
 */
export function shown(word: string, otherwise: string): string {
  const looksLikeName = word.length <= LONGEST_SHOWN && /^[A-Za-z][A-Za-z_ .-]*\d?$/.test(word);
  return looksLikeName ? `\`${word}\`` : otherwise;
}

/** Names as running text: `a`, `b` or `c`. */
export function listedNames(names: readonly string[], conjunction: 'and' | 'or'): string {
  return listed(
    names.map((name) => `\`${name}\``),
    conjunction,
  );
}

/** The same, for a list that may be too long to read: `a`, `b`, `c` and 7 more. */
export function someOf(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  if (distinct.length <= MOST_LISTED + 1) return listedNames(distinct, 'and');
  const first = distinct.slice(0, MOST_LISTED).map((name) => `\`${name}\``);
  return `${first.join(', ')} and ${distinct.length - MOST_LISTED} more`;
}
