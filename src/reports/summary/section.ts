import { counted } from '../../lib/text/plural.js';
import { fairShares } from '../../lib/output/fair-shares.js';
import { details } from '../../lib/output/markdown-text.js';
import { forLog } from '../../lib/output/safe-text.js';

/** A part of a Markdown document that can be shown with fewer items when room is short. */
export interface Section {
  /** Our own text. */
  title: string;
  /** Closed until the reader opens it. */
  folded?: boolean;
  /** Lines of Markdown before and after the items, such as a table's header or a fence. */
  opening?: string;
  closing?: string;
  /** Markdown, one under another. A section with none is not shown. */
  items: string[];
  /** What an item is, for saying how many were left out. */
  noun: string;
}

/** GitHub drops a larger job summary whole. */
export const SUMMARY_BYTES = 1024 * 1024;
const SEPARATOR = '\n\n';

/** The lead and the sections in at most `maxBytes`. The longest sections lose items, and say so. */
export function fitted(lead: string, sections: Section[], maxBytes: number): string {
  // `forLog` can lengthen a text, so it has to come before the measuring.
  const shown = sections
    .filter(({ items }) => items.length > 0)
    .map((section) => ({ ...section, items: section.items.map((item) => forLog(item)) }));
  const shares = fairShares(
    shown.map((section) => sizeOf(rendered(section, section.items.length))),
    maxBytes - sizeOf(lead),
  );
  const parts = shown.map((section, index) => within(section, shares[index] ?? 0));
  return [lead, ...parts].filter(Boolean).join(SEPARATOR);
}

function within(section: Section, share: number): string {
  const whole = rendered(section, section.items.length);
  if (sizeOf(whole) <= share) return whole;

  let room = share - sizeOf(rendered(section, 0));
  if (room < 0) return '';
  const count = section.items.findIndex((item) => (room -= sizeOf(item)) < 0);
  return rendered(section, Math.max(count, 0));
}

function rendered(section: Section, count: number): string {
  const { title, folded, opening, closing, items, noun } = section;
  const content = [opening, ...items.slice(0, count), closing].filter((line) => line !== undefined);
  const omitted = items.length - count;
  const note =
    omitted > 0 ? `${SEPARATOR}_${counted(omitted, noun)} left out for lack of room._` : '';

  const body = content.join('\n').trimEnd() + note;
  return folded ? details(title, body) : `#### ${title}${SEPARATOR}${body}`;
}

/** With the line ends that will follow it. */
function sizeOf(text: string): number {
  return Buffer.byteLength(text) + SEPARATOR.length;
}
