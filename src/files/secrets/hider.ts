import { groupBy } from '../../lib/collections/group-by.js';
import { type Hit, merged } from './span.js';
import { type Spelling, spellingsOf } from './spellings.js';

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
const ANCHOR = new RegExp(`[A-Za-z\\d]{${ANCHOR_LENGTH}}`);

interface Sought extends Spelling {
  name: string;
}

/**
 * A private key has hundreds of spellings, and a result may have megabytes. So one pass over the text
 * looks for an anchor of each, and only the expressions of those that it meets are run.
 */
export function hiderOf(credentials: Credential[]): Hider {
  const sought = credentials.flatMap(({ name, value }) =>
    spellingsOf(value).map((spelling): Sought => ({ ...spelling, name })),
  );
  const byAnchor = groupBy(sought, anchorOf);
  const hidden = new Set<string>();

  const hide = (text: string): string => {
    if (sought.length === 0) return text;
    const met = new Set<number | undefined>([undefined]);
    forEachAnchor(text, (anchor) => byAnchor.has(anchor) && met.add(anchor));
    const candidates = [...met].flatMap((anchor) => byAnchor.get(anchor) ?? []);

    let [safe, done] = ['', 0];
    for (const { start, end, what } of merged(candidates.flatMap((one) => hitsOf(one, text)))) {
      hidden.add(what);
      safe += `${text.slice(done, start)}[hidden: ${what}]`;
      done = end;
    }
    return safe + text.slice(done);
  };
  return { hide, hidden };
}

/** Encoders leave letters and digits alone. Undefined when it has no run of them, and is always sought. */
function anchorOf({ plain }: Spelling): number | undefined {
  // From the middle, since many keys start alike.
  const [run = ''] = ANCHOR.exec(plain.slice(plain.length / 3)) ?? ANCHOR.exec(plain) ?? [];
  let last: number | undefined;
  forEachAnchor(run, (anchor) => (last = anchor));
  return last;
}

/** It passes over other characters, as encoders wrap lines and space digits. Five bits ignore case. */
function forEachAnchor(text: string, visit: (anchor: number) => unknown): void {
  let anchor = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isLetter = (code | 32) >= 97 && (code | 32) <= 122;
    if (!isLetter && (code < 48 || code > 57)) continue;
    anchor = ((anchor << 5) | (code & 31)) & ANCHOR_BITS;
    visit(anchor);
  }
}

function hitsOf(sought: Sought, text: string): Hit[] {
  return Array.from(text.matchAll(sought.pattern()), ({ 0: match, index }) => ({
    start: index,
    end: index + match.length,
    what: sought.name,
  }));
}
