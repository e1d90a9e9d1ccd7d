// An edit changes the bytes of its own entries and no others, and new text follows the file's layout.
// In JSON an entry goes at the end of its list or object, and a file on one line stays on one line. In
// TOML a key goes after the last key of its table, a table after its last sibling, and only TOML 1.0 is
// written, though 1.1 is read. A Codex rule goes at the end of the file. A comment beside or above a
// removed entry stays.
import { writeFrontmatter } from './frontmatter/write.js';
import { writeJson } from './json/write.js';
import { writeLines } from './lines/write.js';
import type { Document, Format } from './model.js';
import { parseDocument, splitBom } from './parse.js';
import type { Source } from './splice/patch.js';
import { isSame } from './splice/same.js';
import { Unspliceable } from './splice/unspliceable.js';
import { writeStarlark } from './starlark/write.js';
import { writeToml } from './toml/write.js';
import { valueAt, type KeyPath, type Value } from './value.js';

export { Unspliceable };

export interface RewriteOptions {
  /**
   * Lists of JSON or TOML whose layout is not the user's. When one changes it takes one line if it
   * fits there, and otherwise a line for each item.
   */
  refold?: readonly KeyPath[];
}

type Writer = (
  text: string,
  before: Value | undefined,
  after: Value,
  refold: Source['refold'],
) => string;

const WRITERS: Record<Format, Writer> = {
  json: writeJson,
  toml: writeToml,
  starlark: writeStarlark,
  frontmatter: writeFrontmatter,
  lines: writeLines,
};

/**
 * The document's text, changed no more than it takes to hold `intended`. In JSON the order of keys
 * counts as part of the value. Throws `Unspliceable` rather than return text that reads otherwise.
 */
export function rewriteDocument(
  document: Document,
  intended: Value,
  { refold = [] }: RewriteOptions = {},
): string {
  if (holds(document, intended)) return document.text;

  const [bom, body] = splitBom(document.text);
  const lists = new Set(refold.map((path) => valueAt(intended, path)).filter(Array.isArray));
  const text = bom + WRITERS[document.format](body, document.value, intended, lists);

  const result = parseDocument(document.format, text).document;
  if (!result || !holds(result, intended) || gainsQuirk(document, result)) {
    throw new Unspliceable('The change cannot be made in the way that this file is written.');
  }
  return text;
}

function holds({ format, value }: Document, intended: Value): boolean {
  return isSame(format === 'frontmatter' ? (value ?? {}) : value, intended, format === 'json');
}

/** A harness that read the file before might refuse it over a new quirk. */
function gainsQuirk(before: Document, after: Document): boolean {
  const known = new Set(before.quirks.map(({ kind }) => kind));
  return after.quirks.some(({ kind }) => !known.has(kind));
}
