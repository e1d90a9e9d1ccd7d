import { parse } from 'smol-toml';
import { Malformed, type Member, type Node, type RawQuirk } from '../syntax.js';
import type { KeyPath } from '../value.js';

/**
 * A header and the pairs under it. Its path has an index after each array of tables, and its node
 * spans the header alone. The first section is the root's, with an empty path and no header.
 */
export interface Section extends Member {
  node: Required<Node>;
}

export interface TomlOutline {
  sections: Section[];
  quirks: RawQuirk[];
}

interface Scan {
  text: string;
  at: number;
  quirks: RawQuirk[];
}

/** The headers seen so far. `count` is set on an array of tables, whose last item `below` is of. */
interface Headers {
  count?: number;
  below: Map<string, Headers>;
}

const SPACES = /[ \t]*/y;
const WHITESPACE = /[ \t\r\n]*/y;
const COMMENT = /#[^\n]*/y;
const BARE_KEY = /[\w-]*/y;
const BARE_VALUE = /(?:\d{4}-\d\d-\d\d (?=\d))?[^\s,\]}#]*/y;
const TIME_WITHOUT_SECONDS = /^(?:[\d-]{10}[Tt ])?\d\d:\d\d(?!:)/;

/** A day that some months lack. smol-toml lets it through, as a day of the next month. */
export const LATE_DAY = /\d{4}-\d\d-(?:29|3[01])/;

/** Only an escape, a time or an inline table can be a quirk, so most texts need no outline for that. */
export const QUIRK_HINT = /(?<!\\)(?:\\\\)*\\[ex]|\d\d:\d\d|(?:[=[,]|^)[ \t]*\{/m;

/** Where everything is in a text that smol-toml has accepted. Throws on an impossible day. */
export function outlineToml(text: string): TomlOutline {
  const scan: Scan = { text, at: 0, quirks: [] };
  const headers: Headers = { below: new Map() };
  let section: Section = { path: [], start: 0, node: { start: 0, end: 0, members: [] } };
  const sections = [section];

  for (skipBlanks(scan); scan.at < text.length; skipBlanks(scan)) {
    if (text[scan.at] === '[') {
      section = scanHeader(scan, headers);
      sections.push(section);
    } else {
      section.node.members.push(scanPair(scan));
    }
  }
  return { sections, quirks: scan.quirks };
}

function scanHeader(scan: Scan, headers: Headers): Section {
  const start = scan.at;
  const isItem = scan.text[start + 1] === '[';
  scan.at += isItem ? 2 : 1;
  const path = resolve(scanKeys(scan), isItem, headers);
  scan.at += isItem ? 2 : 1;
  return { path, start, node: { start, end: scan.at, members: [] } };
}

function resolve(keys: string[], isItem: boolean, headers: Headers): KeyPath {
  const path: (string | number)[] = [];
  let parent = headers;
  for (const [index, key] of keys.entries()) {
    let header = parent.below.get(key) ?? { below: new Map<string, Headers>() };
    if (isItem && index === keys.length - 1) {
      header = { count: (header.count ?? 0) + 1, below: new Map() };
    }
    parent.below.set(key, header);
    path.push(key);
    if (header.count) path.push(header.count - 1);
    parent = header;
  }
  return path;
}

function scanPair(scan: Scan): Member {
  const start = scan.at;
  const path = scanKeys(scan);
  scan.at += '='.length;
  take(scan, SPACES);
  return { path, start, node: scanValue(scan) };
}

function scanKeys(scan: Scan): string[] {
  const keys: string[] = [];
  for (; ; scan.at++) {
    take(scan, SPACES);
    keys.push(isQuote(scan.text[scan.at]) ? unquote(scanString(scan)) : take(scan, BARE_KEY));
    take(scan, SPACES);
    if (scan.text[scan.at] !== '.') return keys;
  }
}

function unquote(key: string): string {
  return key.includes('\\') ? (parse(`key = ${key}`).key as string) : key.slice(1, -1);
}

function scanValue(scan: Scan): Node {
  const start = scan.at;
  const first = scan.text[start];
  if (first === '[' || first === '{') return scanContainer(scan, first === '{');
  if (isQuote(first)) scanString(scan);
  else scanBareValue(scan);
  return { start, end: scan.at };
}

function scanBareValue(scan: Scan): void {
  const start = scan.at;
  const written = take(scan, BARE_VALUE);
  if (TIME_WITHOUT_SECONDS.test(written)) noteNewSyntax(scan, start);

  const day = LATE_DAY.exec(written)?.[0];
  if (day && new Date(day).getUTCDate() !== Number(day.slice(-2))) {
    throw new Malformed(start, 'This month has no such day.', 'Write a date that exists.');
  }
}

function scanContainer(scan: Scan, isTable: boolean): Node {
  const start = scan.at++;
  const members: Member[] = [];
  for (;;) {
    take(scan, SPACES);
    const gap = scan.at;
    skipBlanks(scan);
    if (isTable && scan.at > gap) noteNewSyntax(scan, gap);

    const next = scan.text[scan.at];
    const last = members.at(-1);
    if (next === ']' || next === '}' || next === undefined) {
      if (isTable && last?.comma !== undefined) {
        scan.quirks.push({ kind: 'trailing-comma', offset: last.comma });
      }
      return { start, end: ++scan.at, members };
    }
    if (next === ',' && last) last.comma = scan.at++;
    else if (isTable) members.push(scanPair(scan));
    else members.push({ path: [members.length], start: scan.at, node: scanValue(scan) });
  }
}

function scanString(scan: Scan): string {
  const { text, at: start } = scan;
  const quote = text.charAt(start);
  const fence = text.startsWith(quote.repeat(3), start) ? quote.repeat(3) : quote;
  let at = start + fence.length;
  for (; at < text.length && !text.startsWith(fence, at); at++) {
    if (quote !== '"' || text[at] !== '\\') continue;
    at++;
    if (text[at] === 'e' || text[at] === 'x') noteNewSyntax(scan, at - 1);
  }
  at += fence.length;
  // Quotes may stand right inside the closing three.
  while (fence !== quote && text[at] === quote) at++;
  scan.at = at;
  return text.slice(start, at);
}

function skipBlanks(scan: Scan): void {
  do take(scan, WHITESPACE);
  while (scan.text[scan.at] === '#' && take(scan, COMMENT));
}

function take(scan: Scan, pattern: RegExp): string {
  const start = (pattern.lastIndex = scan.at);
  if (pattern.test(scan.text)) scan.at = pattern.lastIndex;
  return scan.text.slice(start, scan.at);
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

function noteNewSyntax(scan: Scan, offset: number): void {
  scan.quirks.push({ kind: 'toml-1.1', offset });
}
