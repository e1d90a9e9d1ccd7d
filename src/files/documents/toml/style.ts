import { eolOf, renderFlat, renderMember, type Scalar, type Style } from '../splice/render.js';
import { Unspliceable } from '../splice/unspliceable.js';
import { isTable, type KeyPath, type Table, type Value } from '../value.js';
import type { Section } from './outline.js';

export function styleOf(text: string, sections: Section[]): Style {
  const pairs = sections.flatMap(({ node }) => node.members);
  const equals = pairs[0] && text[pairs[0].node.start - 1] === '=' ? '=' : ' = ';
  const openers = new Set(pairs.map(({ node }) => text[node.start]));
  const prefersLiteral = openers.has("'") && !openers.has('"');
  return {
    eol: eolOf(text),
    step: /\[\r?\n([ \t]+)[^ \t]/.exec(text)?.[1] ?? '  ',
    space: ' ',
    width: 100,
    scalar: (value) =>
      prefersLiteral && typeof value === 'string' && /^[ -&(-~]*$/.test(value)
        ? `'${value}'`
        : scalar(value),
    key: (path) => dotted(path) + equals,
    braces: ['{ ', ' }'],
    spreadsTables: false,
    spreadsLists: false,
    trailingComma: true,
    ordered: false,
  };
}

function scalar(value: Scalar): string {
  if (value === null) throw new Unspliceable('TOML has no null.');
  if (value instanceof Date) return value.toISOString();
  if (typeof value === 'string') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  if (typeof value !== 'number' || Number.isSafeInteger(value)) return String(value);
  if (Number.isInteger(value)) return value.toExponential();
  return String(value).replace('Infinity', 'inf').replace('NaN', 'nan');
}

/** A header names no index: it means the last item so far. */
function dotted(path: KeyPath): string {
  const keys = path.filter((key) => typeof key === 'string');
  return keys.map((key) => (/^[\w-]+$/.test(key) ? key : scalar(key))).join('.');
}

export function header(path: KeyPath): string {
  return typeof path.at(-1) === 'number' ? `[[${dotted(path)}]]` : `[${dotted(path)}]`;
}

export function isTableList(value: Value | undefined): value is Table[] {
  return Array.isArray(value) && value.length > 0 && value.every(isTable);
}

/** Whether a value gets headers of its own. A small table stays inline among other pairs. */
export function needsHeader(value: Value, amongPairs: boolean, style: Style): boolean {
  if (!isTable(value)) return isTableList(value);
  if (!amongPairs || Object.values(value).some((item) => isTable(item) || isTableList(item))) {
    return true;
  }
  return renderFlat(value, style).length > style.width * 0.8;
}

/** The lines of each section that a table, or a list of tables, is written as. */
export function renderSections(path: KeyPath, value: Value, style: Style): string[][] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => renderSections([...path, index], item, style));
  }
  const entries = Object.entries(value as Table);
  const amongPairs = entries.some(([, item]) => !needsHeader(item, false, style));
  const lines: string[] = [];
  const below = entries.flatMap(([key, item]) => {
    if (needsHeader(item, amongPairs, style)) return renderSections([...path, key], item, style);
    lines.push(renderMember(style.key([key]), item, style, ''));
    return [];
  });
  const isImplied = lines.length === 0 && below.length > 0 && typeof path.at(-1) === 'string';
  return isImplied ? below : [[header(path), ...lines], ...below];
}
