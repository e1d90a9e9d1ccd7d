import { Malformed } from '../syntax.js';
import type { Token } from './tokens.js';

const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}|[^])/g;

const SHORT_ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\n': '',
  '"': '"',
  "'": "'",
  '\\': '\\',
};

/** What a string token stands for. Undefined for bytes and for a string that is interpolated. */
export function stringValue({ text, start }: Token): string | undefined {
  const [opening, raw, fence] = /^(r?)("""|'''|"|')/.exec(text) ?? [];
  if (!opening || !fence) return undefined;
  const body = text.slice(opening.length, -fence.length).replaceAll('\r', '');
  if (raw) return body.replace(/\\([^])/g, (all, next: string) => (/["']/.test(next) ? next : all));
  return body.replace(ESCAPE, (all, escape: string) => {
    if (!/^[xuU0-7]/.test(escape)) return SHORT_ESCAPES[escape] ?? all;
    const code = /^\d/.test(escape) ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
    if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
    throw new Malformed(
      start,
      'This string holds an escape that is no character.',
      'Write the character itself, and a backslash as `\\\\`.',
    );
  });
}
