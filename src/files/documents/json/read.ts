import { printParseErrorCode, visit } from 'jsonc-parser';
import {
  Malformed,
  MAX_DEPTH,
  tooDeep,
  type Member,
  type Node,
  type RawQuirk,
  type Reading,
} from '../syntax.js';
import { emptyTable, type Table, type Value } from '../value.js';
import { plainJson } from './plain.js';

export interface JsonReading extends Reading {
  root: Node | undefined;
}

/** A list or table whose closing bracket is still to come. */
interface Open {
  value: Value[] | Table;
  node: Required<Node>;
  byKey: Map<string, Member>;
  key: string;
  keyStart: number;
}

const FAULTS: Record<string, [message: string, repair: string]> = {
  InvalidSymbol: [
    'This is not a JSON value.',
    'Put keys and text in straight double quotes, and remove stray characters.',
  ],
  InvalidNumberFormat: ['This number is malformed.', 'Correct it, or put it in double quotes.'],
  UnexpectedEndOfNumber: ['This number is unfinished.', 'Finish it, or put it in double quotes.'],
  PropertyNameExpected: ['A key is missing here.', 'Write a key in double quotes.'],
  ValueExpected: ['A value is missing here.', 'Write the value, or remove the extra comma.'],
  ColonExpected: ['A colon is missing here.', 'Put a colon between the key and its value.'],
  CommaExpected: ['A comma is missing before this.', 'Add the comma or the closing bracket.'],
  CloseBraceExpected: ['An object is never closed.', 'Add the missing `}`.'],
  CloseBracketExpected: ['A list is never closed.', 'Add the missing `]`.'],
  EndOfFileExpected: [
    'There is more text after the end of the JSON value.',
    'Remove it, or the bracket that closes the value too early.',
  ],
  UnexpectedEndOfComment: ['A comment is never closed.', 'Add the missing `*/`.'],
  UnexpectedEndOfString: ['A string is not closed on its line.', 'Add the missing double quote.'],
  InvalidUnicode: ['A `\\u` escape lacks its four hex digits.', 'Write a backslash as `\\\\`.'],
  InvalidEscapeCharacter: ['A string holds an unknown escape.', 'Write a backslash as `\\\\`.'],
  InvalidCharacter: ['A string holds a control character.', 'Escape it: a tab is `\\t`.'],
};

export function readJson(text: string): Reading {
  const value = plainJson(text);
  if (value === undefined) return readJsonTree(text);
  return { value, quirks: () => [], members: () => readJsonTree(text).members() };
}

/** Reads JSON with comments and trailing commas, and notes where each part stands. */
export function readJsonTree(text: string): JsonReading {
  const quirks: RawQuirk[] = [];
  const stack: Open[] = [];
  let root: { value: Value; node: Node } | undefined;

  function place(value: Value, node: Node): void {
    const parent = stack.at(-1);
    if (!parent) {
      root = { value, node };
    } else if (Array.isArray(parent.value)) {
      parent.node.members.push({ path: [parent.value.length], start: node.start, node });
      parent.value.push(value);
    } else {
      const member = { path: [parent.key], start: parent.keyStart, node };
      parent.node.members.push(member);
      parent.value[parent.key] = value;
      const earlier = parent.byKey.get(parent.key);
      if (earlier) lose(earlier);
      parent.byKey.set(parent.key, member);
    }
  }

  function lose(member: Member): void {
    member.lost = true;
    const path = stack.flatMap(({ node }) => node.members.at(-1)?.path ?? []);
    quirks.push({ kind: 'duplicate-key', offset: member.start, path });
  }

  function open(value: Open['value'], start: number): void {
    if (stack.length >= MAX_DEPTH) throw tooDeep(start);
    const node = { start, end: start, members: [] };
    place(value, node);
    stack.push({ value, node, byKey: new Map(), key: '', keyStart: start });
  }

  function close(offset: number): void {
    const node = stack.pop()?.node;
    if (node) node.end = offset + 1;
    const comma = node?.members.at(-1)?.comma;
    if (comma !== undefined) quirks.push({ kind: 'trailing-comma', offset: comma });
  }

  visit(
    text,
    {
      onObjectBegin: (start) => open(emptyTable(), start),
      onArrayBegin: (start) => open([], start),
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: (value: Value, start, length) => place(value, { start, end: start + length }),
      onObjectProperty(key, keyStart) {
        const table = stack.at(-1);
        if (!table) return;
        table.key = key;
        table.keyStart = keyStart;
      },
      onSeparator(character, offset) {
        const member = stack.at(-1)?.node.members.at(-1);
        if (member && character === ',') member.comma = offset;
      },
      onComment: (offset) => void quirks.push({ kind: 'comment', offset }),
      onError(code, offset) {
        const fault = FAULTS[printParseErrorCode(code)] ?? ['This is not JSON.', 'Correct it.'];
        throw new Malformed(offset, ...fault);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );

  if (!root) quirks.push({ kind: 'empty', offset: 0 });
  const node = root?.node;
  return {
    value: root?.value,
    root: node,
    quirks: () => quirks,
    members: () => (node ? [{ path: [], start: node.start, node }] : []),
  };
}
