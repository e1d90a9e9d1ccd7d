import { countUpTo } from '../../lib/collections/count-up-to.js';
import type { Span } from './span.js';

const ESCAPE = /\\(?:u[\da-fA-F]{4}|U000[\da-fA-F]{5}|x[\da-fA-F]{2}|[ \t]*\r?\n\s*|["'\\/bfnrt])/g;
const LETTERS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

export interface Unescaped {
  text: string;
  /** The same stretch of the text as it was written. */
  original<Item extends Span>(span: Item): Item;
}

/** Resolves the string escapes of JSON, TOML and Starlark, wherever they stand. */
export function unescaped(source: string): Unescaped {
  /** For each escape: where it ends in the result, and how far the source is ahead by then. */
  const ends: number[] = [];
  const leads: number[] = [];
  let lead = 0;

  const text = source.replace(ESCAPE, (escape, index: number) => {
    const meaning = meaningOf(escape);
    lead += escape.length - meaning.length;
    ends.push(index + escape.length - lead);
    leads.push(lead);
    return meaning;
  });

  const offset = (index: number): number => index + (leads[countUpTo(ends, index) - 1] ?? 0);
  return {
    text,
    original: (span) => ({ ...span, start: offset(span.start), end: offset(span.end) }),
  };
}

function meaningOf(escape: string): string {
  const kind = escape.charAt(1);
  if ('uUx'.includes(kind)) return String.fromCodePoint(Number.parseInt(escape.slice(2), 16));
  return /\s/.test(kind) ? '' : (LETTERS[kind] ?? kind);
}
