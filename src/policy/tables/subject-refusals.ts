import { LIMITS } from '../limits.js';
import type { Objection } from '../forms/spot.js';
import { countSequences } from '../../model/subject.js';

type KnownMistake = Objection & { pattern: RegExp };

const WORD_MISTAKES: KnownMistake[] = [
  {
    pattern: /^$/,
    message: 'A command word cannot be empty.',
    repair: 'Remove the empty string.',
  },
  {
    pattern: /\*/,
    message: 'A command word cannot hold `*`: words are matched literally.',
    repair:
      'Leave it out, since a rule already covers whatever follows its words. For a choice of words, nest a list: `["git", ["push", "pull"]]`.',
  },
  {
    pattern: /[\s\0]/,
    message: 'A command word cannot hold whitespace or a NUL character.',
    repair: 'Give each word its own string, as in `["git", "push"]`.',
  },
];

const PATTERN_MISTAKES: KnownMistake[] = [
  {
    pattern: /^\s*$/,
    message: 'A path pattern cannot be empty.',
    repair: 'Remove it, or write `**` for the whole project.',
  },
  {
    pattern: /^\s|\s$|\0/,
    message: 'A path pattern cannot start or end with whitespace, or hold a NUL character.',
    repair: 'Remove that character.',
  },
  {
    pattern: /^(?:\/|[A-Za-z]:[\\/])/,
    message: 'A path pattern cannot be absolute: it is anchored at the project root.',
    repair:
      'Write it from the project root, as in `secrets/**`, or from the home folder, as in `~/.ssh/**`.',
  },
  {
    pattern: /\\/,
    message: 'A path pattern cannot hold a backslash.',
    repair: 'Separate folders with `/`, on Windows too.',
  },
  {
    pattern: /^(?:~(?!\/)|\$\{?HOME\b)/,
    message: 'The home folder is written `~/`, and in no other way.',
    repair: 'Write it like `~/.ssh/**`.',
  },
  {
    pattern: /(?:^|\/)\.\.(?:\/|$)/,
    message: 'A path pattern cannot hold `..`.',
    repair: 'Write it from the project root, or from the home folder with `~/`.',
  },
];

export function wordRefusal(word: string): Objection | undefined {
  return firstMistake(WORD_MISTAKES, word);
}

export function patternRefusal(pattern: string): Objection | undefined {
  return firstMistake(PATTERN_MISTAKES, pattern);
}

export function commandSizeRefusal(words: string[][]): Objection | undefined {
  if (words.length > LIMITS.wordsInCommand) {
    return {
      message: `This command is longer than the limit of ${LIMITS.wordsInCommand} words.`,
      repair: 'Keep only its leading words: a rule covers whatever follows them.',
    };
  }
  if (countSequences(words) > LIMITS.commandsInRule) {
    return {
      message: `These alternatives multiply past the limit of ${LIMITS.commandsInRule} commands in one rule.`,
      repair: 'Drop the later words, since a rule covers whatever follows, or split the rule.',
    };
  }
  return undefined;
}

function firstMistake(mistakes: KnownMistake[], text: string): Objection | undefined {
  const mistake = mistakes.find(({ pattern }) => pattern.test(text));
  return mistake && { message: mistake.message, repair: mistake.repair };
}
