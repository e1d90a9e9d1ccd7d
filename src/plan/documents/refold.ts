import type { Document } from '../../files/documents/model.js';
import { parseDocument } from '../../files/documents/parse.js';
import { rewriteDocument } from '../../files/documents/rewrite.js';
import { itemsOf, valueAt, type Value } from '../../files/documents/value.js';
import type { FileRecord } from '../lock/model.js';

export interface Rewritten {
  text: string;
  refolded: string[][];
}

/**
 * Rewrites a document so that a list which outgrows its line is spread, as a formatter would do.
 * Such a list then looks like one that its author spread, so the lock has to remember it.
 */
export function rewriteRefolding(
  document: Document,
  value: Value,
  last: FileRecord,
  next: FileRecord,
): Rewritten {
  const lists = new Map(
    next.entries.filter(({ shape }) => shape === 'item').map(({ path }) => [nameOf(path), path]),
  );
  const refolded = last.refolded.filter((path) => lists.has(nameOf(path)));
  const ours = [...last.refolded, ...next.opened];
  const text = rewriteDocument(document, value, { refold: ours });

  for (const path of ours) lists.delete(nameOf(path));
  const growing = [...lists.values()].filter(
    (path) => lengthAt(value, path) > lengthAt(document.value, path) && isOnOneLine(document, path),
  );
  if (growing.length === 0 || document.value === undefined) return { text, refolded };

  // A user's list is laid out anew only if taking our items out again gives back its very bytes.
  const refold = [...ours, ...growing];
  const spread = parseDocument(
    document.format,
    rewriteDocument(document, value, { refold }),
  ).document;
  if (!spread || rewriteDocument(spread, document.value, { refold }) !== document.text) {
    return { text, refolded };
  }
  const outgrown = growing.filter((path) => !isOnOneLine(spread, path));
  return { text: spread.text, refolded: [...refolded, ...outgrown] };
}

function isOnOneLine(document: Document, path: string[]): boolean {
  const last = [...path, lengthAt(document.value, path) - 1];
  return document.locate(path).line === document.locate(last).line;
}

function lengthAt(value: Value | undefined, path: string[]): number {
  return itemsOf(valueAt(value, path)).length;
}

function nameOf(path: string[]): string {
  return JSON.stringify(path);
}
