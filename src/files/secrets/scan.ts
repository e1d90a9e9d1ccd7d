import { hasShape } from '../../lib/tokens/shapes.js';
import { assignmentsIn, LOGIN_HINT, loginsIn } from './assignments.js';
import { unescaped } from './escapes.js';
import type { Genre } from './genre.js';
import { literalIn } from './literals.js';
import { CREDENTIAL_HINT, suspicionOf } from './names.js';
import { blankReferences, WITH_FALLBACK } from './references.js';
import { shapesIn } from './shapes.js';
import { type Hit, merged, shifted } from './span.js';
import { urlSecretsIn } from './urls.js';

const ANY_HINT = new RegExp(`${CREDENTIAL_HINT.source}|${LOGIN_HINT.source}|://`, 'i');

/** The secrets in one string: a command, a URL, a rule, a message. */
export function scanString(text: string, genre: Genre = 'config'): Hit[] {
  if (!mayHoldSecret(text)) return [];
  const blanked = blankReferences(text);
  const named = CREDENTIAL_HINT.test(text)
    ? [...assignmentsIn(blanked, genre), ...fallbacksIn(text)]
    : [];
  return merged([
    ...shapesIn(text),
    ...urlSecretsIn(blanked),
    ...named,
    ...loginsIn(blanked, genre),
  ]);
}

/** False for most text, at a fraction of the cost of a search. */
function mayHoldSecret(text: string): boolean {
  return ANY_HINT.test(text) || hasShape(text);
}

/** The secrets in a file's text, with no regard to its syntax beyond escapes. */
export function scanSource(text: string, genre: Genre = 'config'): Hit[] {
  const written = scanString(text, genre);
  if (!text.includes('\\')) return written;

  const plain = unescaped(text);
  return merged([...written, ...scanString(plain.text, genre).map((hit) => plain.original(hit))]);
}

function fallbacksIn(text: string): Hit[] {
  if (!text.includes('${')) return [];

  return [...text.matchAll(WITH_FALLBACK)].flatMap((match) => {
    const [, opening = '', variable = '', fallback = ''] = match;
    const suspicion = suspicionOf(variable);
    const span = suspicion && literalIn(fallback, suspicion);
    if (!span) return [];
    const what = `the fallback of \`${variable}\``;
    return [{ ...shifted(span, match.index + opening.length), what }];
  });
}
