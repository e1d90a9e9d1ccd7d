import type { Modifier } from '../../../model/rule.js';
import type { Subject } from '../../../model/subject.js';
import { unsupported, type Unsupported } from '../unsupported.js';

/** Why a harness declines each modifier. One that can spell a modifier says so itself. */
export const NO_MODIFIERS: Record<Modifier, Unsupported> = {
  wildcard: unsupported("The agent's own rules have no `*` that stays within one word."),
  variables: unsupported("The agent's own rules cannot name a variable that is set for a command."),
  fedBy: unsupported("The agent's own rules cannot match one command piped into another."),
  containing: unsupported("The agent's own rules cannot look for text in arguments and input."),
  absolute: unsupported("The agent's own rules are not known to match an absolute path exactly."),
  outside: unsupported(
    "The agent's own rules cannot tell paths inside the project from those outside it.",
  ),
  deleting: unsupported("The agent's own rules cannot tell a deletion from any other change."),
  except: unsupported(
    "The agent's own rules could express `except` only as an allow rule, which checkrein never writes.",
  ),
};

/** Why a `*` that also takes spaces would stop more than the rule does, unless it ends the rule. */
export function spanningStar({ words, exact }: Subject<'command'>): Unsupported | undefined {
  const isClosing = (word: string): boolean => !exact && /^[^*]+\*$/.test(word);
  const spans = words.some((choices, at) =>
    choices.some((word) => word.includes('*') && !(at === words.length - 1 && isClosing(word))),
  );
  return spans
    ? unsupported(
        "A `*` in the agent's own rules runs across words, so it would stop other commands too.",
      )
    : undefined;
}
