import type { Modifier } from '../../../model/rule.js';
import type { Subject } from '../../../model/subject.js';
import { unsupported, type Unsupported } from '../unsupported.js';

/** Why a harness declines each modifier. One that can spell a modifier says so itself. */
export const NO_MODIFIERS: Record<Modifier, Unsupported> = {
  wildcard: unsupported('Its own rules have no `*` that stays within one word.'),
  variables: unsupported('Its own rules cannot name a variable that is set for a command.'),
  fedBy: unsupported("Its own rules cannot say where a command's output goes."),
  containing: unsupported('Its own rules cannot look for text in arguments and input.'),
  absolute: unsupported('Its own rules are not known to match an absolute path exactly.'),
  outside: unsupported('Its own rules cannot tell the project from what lies around it.'),
  deleting: unsupported('Its own rules cannot tell a deletion from any other change.'),
  except: unsupported(
    'Its own rules make an exception only by a grant, and without one would refuse too much.',
  ),
};

/** Why a `*` that also takes spaces would stop more than the rule does, unless it ends the rule. */
export function spanningStar({ words, exact }: Subject<'command'>): Unsupported | undefined {
  const isClosing = (word: string): boolean => !exact && /^[^*]+\*$/.test(word);
  const spans = words.some((choices, at) =>
    choices.some((word) => word.includes('*') && !(at === words.length - 1 && isClosing(word))),
  );
  return spans
    ? unsupported('A `*` in its own rules runs across words, so it would stop other commands too.')
    : undefined;
}
