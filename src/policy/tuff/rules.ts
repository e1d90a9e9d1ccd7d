import { hasWildcard, modifiersOf, type Rule } from '../../model/rule.js';
import { asPlainWords } from '../../model/subject.js';
import type { SourceSpot } from '../forms/spot.js';

/** A rule as Tuff reads it: every word is literal, and every path starts at the project or at `~/`. */
export function asTuffReads(rule: Rule, { problems }: SourceSpot): Rule[] {
  const { subject, origin } = rule;
  const plain = subject.kind === 'command' ? asPlainWords(subject) : subject;
  const hasStar = plain.kind === 'command' && plain.words.flat().some(hasWildcard);
  if (!hasStar && !modifiersOf(rule).includes('absolute')) return [{ ...rule, subject: plain }];

  problems.push({
    at: { ...origin, path: [...(origin.path ?? []), subject.kind] },
    message: `Tuff refuses ${hasStar ? 'a `*` in a command word' : 'an absolute path'}.`,
    repair: 'Remove it, or move the rule to a checkrein file.',
  });
  return [];
}
