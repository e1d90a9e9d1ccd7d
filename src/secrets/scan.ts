import { assignmentsIn, loginsIn } from './assignments.js';
import { unescaped } from './escapes.js';
import { literalIn } from './literals.js';
import { CREDENTIAL_HINT, suspicionOf } from './names.js';
import { blankReferences, WITH_FALLBACK } from './references.js';
import { shapesIn } from './shapes.js';
import { type Hit, merged, shifted } from './span.js';
import { urlSecretsIn } from './urls.js';

/**
 * The secrets in one string: a command, a URL, a rule, a message. In prose a credential's name is
 * often followed by an ordinary word, so there only a generated value counts.
 */
export function scanString(text: string, isProse = false): Hit[] {
  const blanked = blankReferences(text);
  const named = CREDENTIAL_HINT.test(text)
    ? [...assignmentsIn(blanked, isProse), ...fallbacksIn(text)]
    : [];
  return merged([
    ...shapesIn(text),
    ...urlSecretsIn(blanked),
    ...named,
    ...loginsIn(blanked, isProse),
  ]);
}

/** The secrets in a file's text, with no regard to its syntax beyond escapes. */
export function scanSource(text: string, isProse = false): Hit[] {
  const written = scanString(text, isProse);
  if (!text.includes('\\')) return written;

  const plain = unescaped(text);
  return merged([...written, ...scanString(plain.text, isProse).map((hit) => plain.original(hit))]);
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
