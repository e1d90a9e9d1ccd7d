import { isMap, isSeq, Lexer, parseDocument, Parser, type Document, type ParsedNode } from 'yaml';
import {
  Malformed,
  MAX_DEPTH,
  tooDeep,
  type Member,
  type Node,
  type RawQuirk,
  type Reading,
  type Span,
} from '../syntax.js';
import { emptyTable, isTable, tableOf, type KeyPath, type Value } from '../value.js';

export interface FrontmatterReading extends Reading {
  /** The lines between the fences. */
  block?: Span;
}

/** The library takes quadratic time over aliases. */
export const MAX_FRONTMATTER = 65_536;

const OPENING = /^---[ \t]*\r?\n/;
const CLOSING = /\n---[ \t]*(?:\r?\n|$)/;

const REPAIR = 'Indent with spaces, and quote a value that holds `: ` or starts with a symbol.';

export function readFrontmatter(text: string): FrontmatterReading {
  const block = findBlock(text);
  if (!block) return { value: undefined, quirks: () => [], members: () => [] };

  // The opening fence is also YAML's own document marker, so offsets need no shifting.
  const source = text.slice(0, block.end);
  checkLimits(source);
  const options = { uniqueKeys: false, prettyErrors: false, stringKeys: true };
  const document = parseDocument(source, options);
  const [error] = document.errors;
  if (error) {
    // The code is a fixed phrase, where the message may quote the file.
    const complaint = error.code.toLowerCase().replaceAll('_', ' ');
    throw new Malformed(error.pos[0], `The frontmatter is not YAML (${complaint}).`, REPAIR);
  }

  const quirks: RawQuirk[] = [];
  const members = outline(document.contents, [], quirks).members ?? [];
  const value = plainValue(resolveAliases(document, block), 0) ?? emptyTable();
  if (!isTable(value)) {
    throw new Malformed(
      block.start,
      'The frontmatter is not a table.',
      'Write `key: value` lines.',
    );
  }
  return { value, block, quirks: () => quirks, members: () => members };
}

/** Whether a text's frontmatter is over the limit, which takes no parsing to tell. */
export function hasOverlongFrontmatter(text: string): boolean {
  if (text.length <= MAX_FRONTMATTER || !OPENING.test(text)) return false;
  return text.search(CLOSING) + 1 > MAX_FRONTMATTER;
}

function findBlock(text: string): Span | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = CLOSING.exec(text);
  if (closing) return { start, end: closing.index + 1 };
  throw new Malformed(0, 'The frontmatter is never closed.', 'End it with a line of `---`.');
}

/** The library builds values by recursion, and running out of stack there can abort Node. */
function checkLimits(source: string): void {
  if (source.length > MAX_FRONTMATTER) {
    throw new Malformed(
      0,
      `The frontmatter is longer than ${MAX_FRONTMATTER} characters.`,
      'Move its long text into the body.',
    );
  }
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) throw tooDeep(parser.offset);
  }
}

function resolveAliases(document: Document, block: Span): unknown {
  try {
    return document.toJS({ mapAsMap: true });
  } catch {
    throw new Malformed(
      block.start,
      'The frontmatter has an alias (`*name`) that is undefined or repeated too often.',
      'Quote a value that starts with `*`.',
    );
  }
}

/** Aliases can nest deeper than the text does, and even in a circle. */
function plainValue(value: unknown, depth: number): Value {
  if (typeof value !== 'object' || value === null) return value as Value;
  if (depth >= MAX_DEPTH) throw tooDeep(0);
  if (value instanceof Date) return value;
  if (value instanceof Map) {
    return tableOf([...value].map(([key, item]) => [String(key), plainValue(item, depth + 1)]));
  }
  return Array.from(value as Iterable<unknown>, (item) => plainValue(item, depth + 1));
}

function outline(written: ParsedNode | null, path: KeyPath, quirks: RawQuirk[]): Node {
  const [start = 0, end = 0] = written?.range ?? [];

  if (isSeq(written)) {
    const nodes = written.items.map((item, index) => outline(item, [...path, index], quirks));
    const members = nodes.map((node, index) => ({ path: [index], start: node.start, node }));
    return { start, end, members };
  }
  if (!isMap(written)) return { start, end };

  const byKey = new Map<string, Member>();
  const members = written.items.map((pair) => {
    const key = String(pair.key);
    const node = outline(pair.value ?? pair.key, [...path, key], quirks);
    const member: Member = { path: [key], start: pair.key.range[0], node };
    const earlier = byKey.get(key);
    if (earlier) {
      earlier.lost = true;
      quirks.push({ kind: 'duplicate-key', offset: earlier.start, path: [...path, key] });
    }
    byKey.set(key, member);
    return member;
  });
  return { start, end, members };
}
