import type { Span } from '../syntax.js';
import { eolOf } from './render.js';

interface Edit extends Span {
  text: string;
  /** The order of edits that start at one offset. */
  rank: number;
}

/** Inserted lines still belong to what stands above them, so they precede inserted blocks. */
const RANKS = { lines: 0, firstBlock: 1, block: 2, replacement: 3 };

/**
 * Gathers edits to a format that is made of lines, by offsets into the text as it was. A block is a
 * run of lines with a blank line before it, which comes and goes with it.
 */
export class LineEditor {
  /** The text with its last line ended, so that no edit has to treat that line apart. */
  readonly text: string;
  readonly eol: string;
  private readonly isUnended: boolean;
  private readonly edits: Edit[] = [];

  constructor(text: string) {
    this.eol = eolOf(text);
    this.isUnended = text !== '' && !text.endsWith('\n');
    this.text = this.isUnended ? text + this.eol : text;
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** The start of the line after the one that holds this offset. */
  nextLine(offset: number): number {
    return this.text.indexOf('\n', offset) + 1 || this.text.length;
  }

  /** What stands before this offset on its line. */
  indentAt(offset: number): string {
    return this.text.slice(this.lineStart(offset), offset);
  }

  /** The line that starts here, trimmed. It is empty past the end. */
  lineAt(start: number): string {
    return this.text.slice(start, this.nextLine(start)).trim();
  }

  /** Moves up from the start of a line, past lines that pass the test, but not above `floor`. */
  above(start: number, test: (line: string) => boolean, floor = 0): number {
    let at = start;
    while (at > floor && test(this.lineAt(this.lineStart(at - 1)))) at = this.lineStart(at - 1);
    return at;
  }

  /** The start of the line after the last one that is not blank. */
  contentEnd(): number {
    return this.above(this.text.length, isBlank);
  }

  /** Where a block goes that is to precede a statement and the comments on top of it. */
  beforeStatement(start: number, floor = 0): number {
    return this.above(this.above(this.lineStart(start), isComment, floor), isBlank, floor);
  }

  /** Where a block goes that is to follow a statement and the comments that trail it. */
  afterStatement(end: number): number {
    let at = this.nextLine(end);
    while (isComment(this.lineAt(at))) at = this.nextLine(at);
    return isBlank(this.lineAt(at)) ? at : this.nextLine(end);
  }

  replace({ start, end }: Span, text: string): void {
    this.edits.push({ start, end, text, rank: RANKS.replacement });
  }

  insertLines(at: number, lines: string[]): void {
    const text = lines.map((line) => line + this.eol).join('');
    this.edits.push({ start: at, end: at, text, rank: RANKS.lines });
  }

  insertBlock(at: number, lines: string[], { first = false } = {}): void {
    const text = ['', ...lines].map((line) => line + this.eol).join('');
    this.edits.push({ start: at, end: at, text, rank: first ? RANKS.firstBlock : RANKS.block });
  }

  /** Removes a statement's lines. A comment after it stays. */
  removeStatement({ start, end }: Span): void {
    const rest = this.text.slice(end, this.nextLine(end));
    if (rest.trim()) this.replace({ start, end: end + rest.length - rest.trimStart().length }, '');
    else this.replace({ start: this.lineStart(start), end: end + rest.length }, '');
  }

  removeBlock(statements: Span[]): void {
    this.removeBlanks(statements);
    for (const statement of statements) this.removeStatement(statement);
  }

  /** Removes the blank lines among a block's statements, and one before them. */
  removeBlanks(statements: Span[]): void {
    for (const [index, statement] of statements.entries()) {
      const end = this.lineStart(statement.start);
      const start = this.above(end, isBlank, index === 0 ? Math.max(0, end - 1) : 0);
      const leavesComment = this.lineAt(statement.end) !== '';
      if (start < end && !leavesComment) this.replace({ start, end }, '');
    }
  }

  /** The edited text. With `tidy`, a block that came or went at the top leaves no blank line. */
  result({ tidy = false } = {}): string {
    const edits = this.edits.toSorted((a, b) => a.start - b.start || a.rank - b.rank);
    let top = '';
    let rest = '';
    let at = 0;
    for (const edit of edits) {
      if (edit.end === 0 && edit.rank !== RANKS.lines && rest === '') top += edit.text;
      else rest += this.text.slice(at, edit.start) + edit.text;
      at = Math.max(at, edit.end);
    }
    rest += this.text.slice(at);

    // A block at the very top has its blank line after it.
    let text = top && /^[^\r\n]/.test(rest) ? top + this.eol + rest : top + rest;
    if (tidy && !/^[\r\n]/.test(this.text)) text = text.replace(/^[\r\n]+/, '');
    // An empty last line exists only by its line end.
    return this.isUnended ? text.replace(/(?<=[^\r\n])\r?\n$/, '') : text;
  }
}

export function isBlank(line: string): boolean {
  return line === '';
}

export function isComment(line: string): boolean {
  return line.startsWith('#');
}
