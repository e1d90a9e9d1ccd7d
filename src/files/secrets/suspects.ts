import { looksGenerated } from '../../lib/tokens/generated.js';
import { literalIn } from './literals.js';
import { type Suspicion, suspicionOf } from './names.js';
import { blankReferences } from './references.js';
import { cutWordsIn } from './shapes.js';
import type { Span } from './span.js';

const WORD = /\n|[^\s"'“”‘’`,:=\\{}[\]]+/g;

/**
 * What to mask in a file that does not parse. Its mistake may be the very thing that parts a secret
 * from its name, so this takes every generated word, and what follows a credential's name on its line.
 */
export function suspectsIn(text: string): Span[] {
  const spans: Span[] = [];
  let suspicion: Suspicion | undefined;

  for (const { 0: word, index } of blankReferences(text).matchAll(WORD)) {
    if (looksGenerated(word) || (suspicion && literalIn(word, suspicion))) {
      spans.push({ start: index, end: index + word.length });
    } else {
      suspicion = word === '\n' ? undefined : (suspicionOf(word) ?? suspicion);
    }
  }
  const starts = new Set(spans.map(({ start }) => start));
  return [
    ...spans,
    ...cutWordsIn(text, (word, { start }) => starts.has(start) || looksGenerated(word)),
  ];
}
