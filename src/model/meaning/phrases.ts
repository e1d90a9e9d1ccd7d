import { matchesWildcard } from '../../lib/matching/wildcard.js';

/** A word, which may have dots and dashes inside it, or any other single character. */
const TOKEN = /[\w$*\0]+(?:[.-][\w$*\0]+)*|\S/g;
const WORD = /^[\w$*\0]/;

/** Case, spacing and quotes do not count, so `"public"."users"` is one word. */
function tokensOf(text: string): string[] {
  return text.toLowerCase().replace(/["'`]/g, '').match(TOKEN) ?? [];
}

/**
 * Prepares some texts, to be searched for any number of phrases. Each text starts and ends with a
 * `;`, so that a phrase can say where in a statement it stands.
 */
export function phraseFinder(texts: string[]): (phrase: string) => boolean {
  const tokens = tokensOf(`;${texts.join(';')};`);
  return (phrase) => {
    const wanted = tokensOf(phrase);
    return tokens.some((_, start) => wanted.every((one, at) => fits(one, tokens[start + at])));
  };
}

function fits(wanted: string, token = ''): boolean {
  if (!wanted.includes('*')) return wanted === token;
  return WORD.test(token) && matchesWildcard(wanted, token);
}
