import { tokensIn } from '../../lib/tokens/shapes.js';
import { isPlaceholder } from './literals.js';
import type { Hit, Span } from './span.js';

/** The end of a quoted string that runs on over a few lines, as an editor or a mail wraps it. */
const WRAPPED =
  /(?<![\w.+/-])[\w.+/-]+(?:[ \t]*\\?\r?\n[ \t]*[\w.+/-]+){1,8}(?==*(?:["']| [^\n"'=:]*["']))/g;

/** The tokens that their prefix gives away, but for those that only hold a place. */
export function shapesIn(text: string): Hit[] {
  return tokensIn(text).filter(
    ({ start, end }) => end - start >= 200 || !isPlaceholder(text.slice(start, end)),
  );
}

/** The words that line breaks have cut, where `isSecret` holds of one when it is put together. */
export function cutWordsIn(text: string, isSecret: (word: string, at: Span) => boolean): Span[] {
  return [...text.matchAll(WRAPPED)].flatMap(({ 0: cut, index }) => {
    const span = { start: index, end: index + cut.length };
    return isSecret(cut.replace(/[\s\\]/g, ''), span) ? [span] : [];
  });
}
