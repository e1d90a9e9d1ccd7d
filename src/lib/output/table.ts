import { fairShares } from './fair-shares.js';
import { paint } from './paint.js';
import { oneLine } from './safe-text.js';

/** The columns that all text for a terminal keeps to. */
export const WIDTH = 80;
const GAP = '  ';
/** A column that would have to be narrower than this is no longer readable. */
const NARROWEST = 10;

/** A table for the terminal, within 80 columns. With too many columns, each row is a paragraph. */
export function renderTable(header: readonly string[], rows: readonly string[][]): string {
  const table = [header, ...rows].map((row) => header.map((_, at) => oneLine(row[at] ?? '')));
  const wants = header.map((_, at) =>
    table.reduce((widest, row) => Math.max(widest, widthOf(row[at] ?? '')), 0),
  );
  const widths = fairShares(wants, WIDTH - GAP.length * (header.length - 1));

  const [titles = [], ...body] = table;
  if (widths.some((width, at) => width < Math.min(NARROWEST, wants[at] ?? 0))) {
    return body.map((row) => paragraph(titles, row)).join('\n\n');
  }
  return [
    ...linesOf(titles, widths).map((line) => paint('bold', line)),
    ...body.flatMap((row) => linesOf(row, widths)),
  ].join('\n');
}

function linesOf(row: string[], widths: number[]): string[] {
  const cells = widths.map((width, at) => ({ width, lines: wrapped(row[at] ?? '', width) }));
  const height = Math.max(...cells.map(({ lines }) => lines.length));
  return Array.from({ length: height }, (_, at) =>
    cells
      .map(({ width, lines }) => padded(lines[at] ?? '', width))
      .join(GAP)
      .trimEnd(),
  );
}

function paragraph(titles: string[], row: string[]): string {
  return titles
    .flatMap((title, at) => (row[at] ? [`${title}: ${row[at]}`] : []))
    .map((line) => wrapped(line, WIDTH - GAP.length).join(`\n${GAP}`))
    .join('\n');
}

/** Breaks at spaces, and inside a word only when it is wider than a whole line. */
export function wrapped(text: string, width = WIDTH): string[] {
  if (widthOf(text) <= width) return [text];

  const lines: string[] = [];
  for (const word of text.split(' ').flatMap((whole) => piecesOf(whole, width))) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function piecesOf(word: string, width: number): string[] {
  if (widthOf(word) <= width) return [word];

  const pieces: string[] = [];
  let piece = '';
  for (const character of word) {
    if (widthOf(piece + character) > width) {
      pieces.push(piece);
      piece = '';
    }
    piece += character;
  }
  return [...pieces, piece];
}

function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(width - widthOf(text), 0));
}

/** The terminal cells that text takes: two for East Asian characters and emoji, none for accents. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return text
    .replace(/[\p{M}\u200D]/gu, '')
    .replace(/[\p{Emoji_Presentation}\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF01-\uFF60]/gu, '..')
    .replace(/[^]/gu, '.').length;
}
