import { withoutTokens } from '../tokens/shapes.js';
import { oneLine } from './safe-text.js';

/** What GitHub turns into a link, a mention, a reference or an emoji, even when it is escaped. */
const ACTIVE_WORD = /@\w|:\/\/|www\.|#\d|GH-\d|:[\w+-]+:/i;

/** Text that Markdown shows as it is, on one line. */
function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/\S+/g, (word) => (ACTIVE_WORD.test(word) ? code(word) : escapedWord(word)))
    .replace(/^ +/, ' ')
    .replace(/^( ?)([#+=-])/, '$1\\$2')
    .replace(/^( ?\d+)([.)])(?= |$)/, '$1\\$2');
}

function escapedWord(word: string): string {
  return word.replace(/[\\`*_[\]~$]/g, '\\$&').replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? '');
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** A finding's message: plain text, in which backticks set off code. */
export function prose(text: string): string {
  const parts = oneLine(text).split(/`([^`]+)`/);
  return parts
    .map((part, index) => (index % 2 === 1 ? code(part) : escapeMarkdown(part)))
    .reduce(joinedApart, '');
}

/** Two code spans that touched would read as one longer delimiter, and let their text out. */
function joinedApart(left: string, right: string): string {
  return right.startsWith('`') && left.endsWith('`') ? `${left} ${right}` : left + right;
}

export function code(text: string): string {
  const content = oneLine(text) || ' ';
  const delimiter = '`'.repeat(longestBacktickRun(content) + 1);
  const padding = /^[` ]|[` ]$/.test(content) ? ' ' : '';
  return `${delimiter}${padding}${content}${padding}${delimiter}`;
}

export function fenced(text: string, language = ''): string {
  const fence = fenceFor(text);
  return `${fence}${language}\n${withoutTokens(text).replace(/\n$/, '')}\n${fence}`;
}

/** A fence that nothing in `text` can close. */
export function fenceFor(text: string): string {
  return '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** The cells are Markdown already. */
export function markdownTable(header: readonly string[], rows: readonly string[][]): string {
  return [header, header.map(() => '---'), ...rows].map(tableRow).join('\n');
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

/** A folded block. The title is our own text, and the body is Markdown. */
export function details(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}
