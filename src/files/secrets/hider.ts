import { groupBy } from '../../lib/collections/group-by.js';
import { type Hit, merged, type Span } from './span.js';
import { LONGEST_MATCH, type Spelling, spellingsOf } from './spellings.js';

/** A credential with its value, which must never be stored or shown. */
export interface Credential {
  /** What the marker calls it, such as `API_TOKEN`. */
  name: string;
  value: string;
}

export interface Hider {
  /** The text with a marker in place of each credential, however it is spelt. */
  hide(text: string): string;
  /** The names of all that it has hidden so far. */
  hidden: Set<string>;
}

/** Captures the name. */
export const MARKER = /\[hidden: ([^\]\n]{1,80})\]/g;

/** Six letters or digits are rare in a text by chance, and fit one small integer at five bits each. */
const ANCHOR_LENGTH = 6;
const ANCHOR_BITS = 2 ** (5 * ANCHOR_LENGTH) - 1;
const ANCHOR = new RegExp(`[A-Za-z\\d]{${ANCHOR_LENGTH}}`, 'g');

interface Sought extends Spelling {
  name: string;
}

/**
 * A private key has hundreds of spellings, and a result may have megabytes. So one pass over the text
 * looks for an anchor of each, and an expression is run only around the places where its anchor is.
 */
export function hiderOf(credentials: Credential[]): Hider {
  const sought = credentials.flatMap(({ name, value }) =>
    spellingsOf(value).map((spelling): Sought => ({ ...spelling, name })),
  );
  const byAnchor = groupBy(
    sought.flatMap((one) => anchorsOf(one).map((anchor) => ({ anchor, one }))),
    ({ anchor }) => anchor,
  );
  const hidden = new Set<string>();

  const hide = (text: string): string => {
    if (sought.length === 0) return text;
    const places = new Map<number | undefined, Span[]>([
      [undefined, [{ start: 0, end: text.length }]],
    ]);
    forEachAnchor(
      text,
      (anchor, at) =>
        byAnchor.has(anchor) && places.set(anchor, reaching(places.get(anchor) ?? [], at)),
    );
    const hits = [...places].flatMap(([anchor, spans]) =>
      (byAnchor.get(anchor) ?? []).flatMap(({ one }) =>
        spans.flatMap((span) => hitsOf(one, text, span)),
      ),
    );

    let [safe, done] = ['', 0];
    for (const { start, end, what } of merged(hits)) {
      hidden.add(what);
      safe += `${text.slice(done, start)}[hidden: ${what}]`;
      done = end;
    }
    return safe + text.slice(done);
  };
  return { hide, hidden };
}

/** Extends `spans` to all that a match through `at` could cover. */
function reaching(spans: Span[], at: number): Span[] {
  const [start, end] = [Math.max(0, at - LONGEST_MATCH), at + LONGEST_MATCH];
  const last = spans.at(-1);
  if (last && last.end >= start) last.end = end;
  else spans.push({ start, end });
  return spans;
}

/**
 * Encoders leave letters and digits alone. There are two anchors, since a line may be wrapped inside
 * one. Undefined stands for a spelling with no such run, which is sought everywhere.
 */
function anchorsOf({ plain }: Spelling): (number | undefined)[] {
  // From the middle, since many keys start alike.
  const later = plain.slice(plain.length / 3).match(ANCHOR) ?? [];
  const runs = later.length > 1 ? later : (plain.match(ANCHOR) ?? ['']);
  return runs.slice(0, 2).map((run) => {
    let last: number | undefined;
    forEachAnchor(run, (anchor) => (last = anchor));
    return last;
  });
}

/** It passes over other characters, as encoders wrap lines and space digits. Five bits ignore case. */
function forEachAnchor(text: string, visit: (anchor: number, at: number) => unknown): void {
  let anchor = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isLetter = (code | 32) >= 97 && (code | 32) <= 122;
    if (!isLetter && (code < 48 || code > 57)) continue;
    anchor = ((anchor << 5) | (code & 31)) & ANCHOR_BITS;
    visit(anchor, at);
  }
}

function hitsOf(sought: Sought, text: string, { start, end }: Span): Hit[] {
  return Array.from(text.slice(start, end).matchAll(sought.pattern()), ({ 0: match, index }) => ({
    start: start + index,
    end: start + index + match.length,
    what: sought.name,
  }));
}
