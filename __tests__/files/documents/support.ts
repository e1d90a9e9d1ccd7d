import type { Format } from '../../../src/files/documents/model.js';
import { parseDocument } from '../../../src/files/documents/parse.js';
import { rewriteDocument } from '../../../src/files/documents/rewrite.js';
import { cloneValue } from '../../../src/files/documents/value.js';

// oxlint-disable-next-line typescript/no-explicit-any -- each test knows the shape that it wrote
export type Change = (value: any) => unknown;

export function read(format: Format, text: string) {
  const { document, fault } = parseDocument(format, text);
  if (fault) throw new Error(`${fault.position.line}:${fault.position.column} ${fault.message}`);
  return document;
}

/** The text after `change` has been made to a copy of its value. */
export function edited(format: Format, text: string, change: Change) {
  const document = read(format, text);
  const value = cloneValue(document.value ?? {});
  change(value);
  return rewriteDocument(document, value);
}

/** The text after it is given back the value of `original`. */
export function undone(format: Format, text: string, original: string) {
  return rewriteDocument(read(format, text), read(format, original).value ?? {});
}

export const lines = (...parts: string[]) => parts.map((part) => `${part}\n`).join('');
