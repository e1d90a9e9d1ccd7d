import { covered } from '../../lib/tokens/shapes.js';
import { formatOf } from '../documents/formats.js';
import { parseDocument } from '../documents/parse.js';
import { unescaped } from './escapes.js';
import { isProgram } from './genre.js';
import { searchFor } from './occurrences.js';
import { scanSource } from './scan.js';
import { cutWordsIn, shapesIn } from './shapes.js';
import { merged, type Span } from './span.js';
import { suspectsIn } from './suspects.js';
import { sightingsIn } from './walk.js';

export { MASK } from '../../lib/tokens/shapes.js';

export interface FileText {
  file: string;
  text: string;
}

/** `file` is the one that the text is the content of, if any. */
export type Masker = (text: string, file?: string) => string;

/** Masks the secrets in a message, a command line or a program's output. */
export function maskText(text: string): string {
  return maskerFor([])(text);
}

/**
 * Prepares to mask any text, knowing the secrets of these files. A value that only its key gives
 * away is then masked wherever else it stands. Every line keeps its number.
 */
export function maskerFor(files: FileText[]): Masker {
  const known = files.flatMap(secretsOf);
  const search = searchFor(known);

  return (text, file = '') => {
    const spans = scanFile(file, text);
    const repeats = spans.length === 0 ? [] : occurrences(text, searchFor(valuesAt(text, spans)));
    const others = known.length === 0 ? [] : occurrences(text, search);
    return covered(text, merged<Span>([...spans, ...repeats, ...others]));
  };
}

function secretsOf({ file, text }: FileText): string[] {
  const format = formatOf(file);
  const parsed = format && parseDocument(format, text);
  const values = [
    ...sightingsIn(parsed?.document?.value).map(({ value }) => value),
    ...valuesAt(text, scanFile(file, text)),
    ...valuesAt(text, parsed?.fault ? suspectsIn(text) : []),
  ];
  // A parser may have changed the line ends and the indentation of a value of several lines.
  return values.flatMap((value) => value.split('\n').map((line) => line.trim()));
}

function scanFile(file: string, text: string): Span[] {
  const spans = scanSource(text, isProgram(file) ? 'program' : 'config');
  if (!text.includes('\n')) return spans;
  return merged<Span>([...spans, ...cutWordsIn(text, (word) => shapesIn(word).length > 0)]);
}

function valuesAt(text: string, spans: Span[]): string[] {
  return spans
    .map(({ start, end }) => text.slice(start, end))
    .flatMap((written) => [written, unescaped(written).text]);
}

function occurrences(text: string, search: (text: string) => Span[]): Span[] {
  if (!text.includes('\\')) return search(text);
  const plain = unescaped(text);
  return [...search(text), ...search(plain.text).map((span) => plain.original(span))];
}
