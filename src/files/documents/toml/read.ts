import { parse, TomlError } from 'smol-toml';
import { lineStarts } from '../positions.js';
import { Malformed, MAX_DEPTH, tooDeep, type Reading } from '../syntax.js';
import type { Table, Value } from '../value.js';
import { LATE_DAY, outlineToml, QUIRK_HINT } from './outline.js';

/** Repairs, by a phrase of the parser's complaint. */
const REPAIRS: [RegExp, string][] = [
  [/redefine/, 'Keep one definition of this table or key, and move the rest into it.'],
  [/escape/, "Write a backslash as `\\\\`, or put the text in 'single quotes'."],
  [/in strings|unfinished string/, 'Close the string on its line, and escape control characters.'],
  [/end-of-line/, 'Put each key on a line of its own, and text in double quotes.'],
  [/key/, 'Write `key = value` or `[table]`, and quote a key that is not a plain word.'],
  [/comma|unfinished (array|table)/, 'Add the missing comma or closing bracket.'],
  [/date/, 'Write a date that exists, as YYYY-MM-DD, or put the text in double quotes.'],
  [/value|numeric|zero|underscore/, 'Give the key a value, with text in straight double quotes.'],
  [/nested/, 'Flatten the lists and tables.'],
];

export function readToml(text: string): Reading {
  const value = parseValues(text);
  if (isTooDeep(value, MAX_DEPTH)) throw tooDeep(0);

  let outline = LATE_DAY.test(text) ? outlineToml(text) : undefined;
  return {
    value,
    quirks: () => (QUIRK_HINT.test(text) ? (outline ??= outlineToml(text)).quirks : []),
    members: () => (outline ??= outlineToml(text)).sections,
  };
}

function parseValues(text: string): Table {
  // The parser would skip a second mark, which no harness does.
  if (text.startsWith('\uFEFF')) {
    throw new Malformed(0, 'The file starts with two byte order marks.', 'Save it with none.');
  }
  try {
    return parse(text, { integersAsBigInt: 'asNeeded', maxDepth: MAX_DEPTH }) as Table;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The first line is a fixed phrase. The rest quotes the file.
    const complaint = /: (.*?)\.?\n/.exec(error.message)?.[1] ?? 'it is malformed';
    throw new Malformed(
      (lineStarts(text)[error.line - 1] ?? 0) + error.column - 1,
      `This is not TOML: ${complaint}.`,
      REPAIRS.find(([phrase]) => phrase.test(complaint))?.[1] ?? 'Correct the syntax here.',
    );
  }
}

/** The parser limits brackets, but not the tables that a long dotted key implies. */
function isTooDeep(value: Value, room: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return room === 0 || Object.values(value).some((item: Value) => isTooDeep(item, room - 1));
}
