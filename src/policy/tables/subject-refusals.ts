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
    pattern: /^(?:\/(?!\/)|[A-Za-z]:[\\/])/,
    message:
      'A path pattern cannot start with one `/` or a drive: it is anchored at the project root.',
    repair:
      'Write it from the project root, as in `secrets/**`, from the home folder, as in `~/.ssh/**`, or from the top of the disk, as in `//srv/app/.env` and `//c/keys/`.',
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

const HOST_MISTAKES: KnownMistake[] = [
  {
    pattern: /\/|^[^:]*:\d*$/,
    message: 'A host cannot have a scheme, a port or a path.',
    repair: 'Write its name alone, as in `docs.example.com` or `*.example.com`.',
  },
  {
    pattern: /^$|^\.|\.$|[^\w.*:-]/,
    message: 'A host is written in letters, digits, `-`, `.` and `*`, with no dot at either end.',
    repair: 'Write it like `docs.example.com`, or `*.example.com` for all hosts below that name.',
  },
];

const PHRASE_MISTAKES: KnownMistake[] = [
  {
    pattern: /^[\s;"'`]*$/,
    message: 'A phrase needs a word to look for.',
    repair: 'Write it like `"drop table"`.',
  },
];

export function hostRefusal(host: string): Objection | undefined {
  return firstMistake(HOST_MISTAKES, host);
}

export function phraseRefusal(phrase: string): Objection | undefined {
  return firstMistake(PHRASE_MISTAKES, phrase);
}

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
