import { code, markdownTable, tableRow } from '../lib/output/markdown-text.js';
import { paint } from '../lib/output/paint.js';
import { oneLine, type Style } from '../lib/output/safe-text.js';
import { WIDTH, wrapped } from '../lib/output/table.js';
import { counted, listed } from '../lib/text/plural.js';
import { isSerious, RISKS, type Access, type AccessChange, type Risk } from '../model/access.js';
import { place, sentence } from './summary/finding-items.js';
import type { Section } from './summary/section.js';

export const NO_CHANGE = 'No change to what agents may do.';

const STYLES: Record<Risk, Style> = { high: 'red', medium: 'yellow', low: 'cyan' };
const SIGNS: Record<Risk, string> = { high: '🔴 high', medium: '🟠 medium', low: 'low' };
const LEGEND =
  '\nEach high or medium row is the finding `access-widened` or, for a change to the policy, `policy-weakened`.';
/** Columns that a table has only when a row fills them. */
const SIDES = [
  { key: 'before', name: 'Before' },
  { key: 'after', name: 'After' },
] as const;
const INDENT = ' '.repeat(8);

/** The worst row, in one line. */
export function headlineOf(changes: AccessChange[]): string {
  const [worst] = changes;
  if (!worst) return NO_CHANGE;
  const more = changes.length > 1 ? ` (${counted(changes.length - 1, 'more change')})` : '';
  return worst.message + more;
}

/** "2 high and 1 low". */
export function riskTally(rows: Access[]): string {
  return listed(
    RISKS.flatMap((risk) => {
      const count = rows.filter((row) => row.risk === risk).length;
      return count > 0 ? `${count} ${risk}` : [];
    }),
  );
}

/** One row for a terminal, with `details` beneath its message. */
export function accessEntry(row: Access, details: string[], label: string = row.risk): string {
  const lines = [row.message, ...details, `${row.file}:${row.line}`].flatMap((text) =>
    wrapped(oneLine(text), WIDTH - INDENT.length),
  );
  const style = label === row.risk ? STYLES[row.risk] : 'green';
  return paint(style, label.padEnd(INDENT.length)) + lines.join(`\n${INDENT}`);
}

export function changesText(changes: AccessChange[]): string {
  const entries = changes.map((change) => {
    const { before, after, direction, risk } = change;
    const values = [...(before ? [`- ${before}`] : []), ...(after ? [`+ ${after}`] : [])];
    return accessEntry(change, values, direction === 'widened' ? risk : 'tighter');
  });
  return entries.join('\n\n');
}

/** What was widened, and folded beneath it what was narrowed. */
export function changeSections(changes: AccessChange[], fileUrl?: string): Section[] {
  const section = (title: string, rows: AccessChange[], folded: boolean): Section => {
    const sides = SIDES.filter(({ key }) => rows.some((row) => row[key] !== null));
    return {
      title,
      folded,
      opening: markdownTable(['Risk', 'Change', ...sides.map(({ name }) => name), 'Where'], []),
      items: rows.map((row) =>
        tableRow([
          row.direction === 'widened' ? SIGNS[row.risk] : 'narrowed',
          sentence(row.message),
          ...sides.map(({ key }) => (row[key] === null ? '' : code(row[key]))),
          place({ ...row, column: 1 }, fileUrl),
        ]),
      ),
      noun: 'change',
    };
  };
  const widened = changes.filter(({ direction }) => direction === 'widened');
  const narrowed = changes.filter(({ direction }) => direction === 'narrowed');
  return [
    {
      ...section('What agents may now do', widened, false),
      closing: widened.some(isSerious) ? LEGEND : undefined,
    },
    section(`What agents may no longer do (${narrowed.length})`, narrowed, widened.some(isSerious)),
  ];
}
