import { isTable, type KeyPath, type Table, type Value } from '../value.js';

export type Scalar = Exclude<Value, Value[] | Table>;

/** How one file writes values: its format's syntax, in the file's own habits. */
export interface Style {
  eol: string;
  /** One level of indentation. */
  step: string;
  /** What follows a comma within a line. */
  space: string;
  /** The width that a line should keep to. */
  width: number;
  scalar(value: Scalar): string;
  /** A key, and what leads from it to its value. */
  key(path: KeyPath): string;
  /** A table's brackets as written on one line. */
  braces: [open: string, close: string];
  /** Whether a table may spread over lines. If it may, a new one does. */
  spreadsTables: boolean;
  /** Whether a new list spreads over lines even when it would fit on one. */
  spreadsLists: boolean;
  trailingComma: boolean;
  /** Whether the order of keys is part of the value. */
  ordered: boolean;
}

/** Where a value starts. */
export interface Cursor {
  /** That of its line. */
  indent: string;
  column: number;
}

export function renderFlat(value: Value, style: Style): string {
  const comma = `,${style.space}`;
  if (Array.isArray(value)) return `[${value.map((item) => renderFlat(item, style)).join(comma)}]`;
  if (!isTable(value)) return style.scalar(value);

  const [open, close] = style.braces;
  const pairs = Object.entries(value).map(
    ([key, item]) => style.key([key]) + renderFlat(item, style),
  );
  return pairs.length === 0 ? open.trim() + close.trim() : open + pairs.join(comma) + close;
}

/** Lays a value out as Prettier would: a list stays on one line for as long as it fits. */
export function render(value: Value, style: Style, at: Cursor): string {
  if (Array.isArray(value) && value.length > 0 && !fitsOnLine(value, style, at)) {
    const items = value.map((item): [string, Value] => ['', item]);
    return `[${spread(items, style, at)}]`;
  }
  if (isSpreadTable(value, style)) {
    const pairs = Object.entries(value).map(([key, item]): [string, Value] => [
      style.key([key]),
      item,
    ]);
    return style.braces[0].trim() + spread(pairs, style, at) + style.braces[1].trim();
  }
  return renderFlat(value, style);
}

/** A key and its value, or an item when `label` is empty, at the start of a line. */
export function renderMember(label: string, value: Value, style: Style, indent: string): string {
  return label + render(value, style, { indent, column: indent.length + label.length });
}

function spread(members: [string, Value][], style: Style, at: Cursor): string {
  const indent = at.indent + style.step;
  const lines = members.map(
    ([label, value]) => style.eol + indent + renderMember(label, value, style, indent),
  );
  return lines.join(',') + (style.trailingComma ? ',' : '') + style.eol + at.indent;
}

function fitsOnLine(list: Value[], style: Style, at: Cursor): boolean {
  if (style.spreadsLists || list.some((item) => isSpreadTable(item, style))) return false;
  return at.column + renderFlat(list, style).length + ','.length <= style.width;
}

function isSpreadTable(value: Value, style: Style): value is Table {
  return style.spreadsTables && isTable(value) && Object.keys(value).length > 0;
}

/** The line end that a text starts with. */
export function eolOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}
