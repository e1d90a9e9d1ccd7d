import { isAmong, keyOf, namesIn, rowOf } from '../../lib/collections/name-table.js';
import {
  allOf,
  isOption,
  optionsIn,
  readArguments,
  UNKNOWN,
  type ProgramOption,
} from './arguments.js';
import type { Grammar, Operand, Reading } from './grammar.js';
import { grammarOf } from './grammars.js';

/** In a program of which nothing is known, this many words are taken for subcommands. */
const ASSUMED_DEPTH = 2;
const MAX_UNKNOWN_OPTIONS = 32;
/** Each doubles the readings of a command. */
const MAX_UNLISTED_OPTIONS = 4;

/** Stands among the options for a `--`. */
export const SEPARATOR = '--';

/** The usual spelling of a program's arguments first, and then what else they amount to. */
export function readingsOf(
  program: string,
  args: string[],
  doubtsLeft = MAX_UNLISTED_OPTIONS,
): [Reading, ...Reading[]] {
  const reading: Reading = { options: [], words: [], depth: 0 };
  let grammar = grammarOf(program);
  if (!grammar) return [guessedReading(args)];

  const visited = [grammar];
  const otherwise: Reading[] = [];
  let rest = args;
  let unknownsLeft = MAX_UNKNOWN_OPTIONS;
  while (grammar.commands ?? grammar.depth) {
    const given = readArguments(rest, { ...grammar, stops: true });
    const [word, ...others] = given.operands;
    addOptions(reading, given.options, grammar, reading.depth === 0 && word !== undefined);
    rest = others;
    if (word === undefined) break;
    // An unknown word here is more often options, as in `git $FLAGS push`, than the subcommand.
    // `cargo +nightly publish` has a toolchain in that place.
    if ((word === UNKNOWN || word.startsWith('+')) && unknownsLeft-- > 0) continue;

    // In `aws --cli-read-timeout 60 s3 rm`, the word is not the subcommand but an option's value.
    if (doubtsLeft > 0 && mayBeValue(word, given.follows?.get(0), grammar)) {
      const at = args.length - others.length - 1;
      const joined = args.toSpliced(at - 1, 2, `${args[at - 1]}=${word}`);
      otherwise.push(...readingsOf(program, joined, --doubtsLeft));
    }

    const [name = word, ...added] = namesIn(rowOf(grammar.shortcuts, word));
    rest = [...added, ...others];
    reading.words.push({ text: usualSubcommand(grammar, word) });
    reading.depth++;
    grammar = subgrammar(grammar, name);
    visited.push(grammar);
  }

  const given = readArguments(rest, grammar);
  addOptions(reading, given.options, grammar);
  if (given.separatorAt !== undefined) reading.options.push({ name: SEPARATOR });
  const operands = given.operands.map((text, at): Operand => {
    const option = given.follows?.get(at);
    return option?.startsWith('--') && !isFlag(option, grammar)
      ? { text, after: option }
      : { text };
  });
  reading.words = reading.words.concat(operands);
  return [reading, ...visited.flatMap(({ implies }) => implies?.(reading) ?? []), ...otherwise];
}

function mayBeValue(word: string, option: string | undefined, grammar: Grammar): boolean {
  if (option === undefined || isFlag(option, grammar)) return false;
  // Most short options are switches, so after one the word must not look like a subcommand.
  if (!option.startsWith('--') && /^[a-z][a-z-]*$/.test(word)) return false;
  return (keyOf(grammar.commands, word) ?? keyOf(grammar.shortcuts, word)) === undefined;
}

function isFlag(option: string, { flags, same = {}, abbreviates }: Grammar): boolean {
  const known = [flags, abbreviates, ...Object.entries(same).flat()];
  return /^--?(?:no-|help$)/.test(option) || known.some((names) => isAmong(option, names));
}

/** The usual name of the subcommand that a word is, or is short for. */
export function usualSubcommand({ commands, shortcuts }: Grammar, word: string): string {
  const spelt = rowOf(shortcuts, word) ?? keyOf(commands, word);
  return spelt === undefined ? word : (namesIn(spelt)[0] ?? word);
}

function subgrammar(parent: Grammar, name: string): Grammar {
  const own = rowOf(parent.commands, name) ?? { depth: Math.max((parent.depth ?? 1) - 1, 0) };
  if (!parent.global) return own;
  return {
    ...own,
    global: true,
    wholeWords: parent.wholeWords,
    valued: allOf(own.valued, parent.valued),
    flags: allOf(own.flags, parent.flags),
    // The first row that names an option decides, so the subcommand's own come first.
    same: { ...own.same, ...parent.same, ...own.same },
  };
}

function addOptions(
  reading: Reading,
  options: ProgramOption[],
  grammar: Grammar,
  leading = false,
): void {
  for (const { name, value } of options) {
    const spelt = grammar.wholeWords ? name.replace(/^--/, '-') : unabbreviated(name, grammar);
    for (const usual of namesIn(rowOf(grammar.same, spelt) ?? spelt)) {
      const option = { name: usual, value };
      reading.options.push({ ...(grammar.respell?.(option) ?? option), leading });
    }
  }
}

function unabbreviated(name: string, { abbreviates }: Grammar): string {
  const [only, other] = namesIn(abbreviates).filter((long) => long.startsWith(name));
  return name.startsWith('--') && only !== undefined && other === undefined ? only : name;
}

/** Any word after an option may be its value, and a short run of letters is a cluster. */
function guessedReading(args: string[]): Reading {
  const end = args.includes(SEPARATOR) ? args.indexOf(SEPARATOR) : args.length;
  const options: ProgramOption[] = end < args.length ? [{ name: SEPARATOR }] : [];
  const words: Operand[] = [];

  for (const [at, word] of args.entries()) {
    if (at === end) continue;
    if (at < end && isOption(word)) {
      for (const option of optionsIn(word, { wholeWords: !/^-[A-Za-z]{2,4}$/.test(word) })) {
        options.push(option);
      }
      continue;
    }
    const previous = at < end && isOption(args[at - 1] ?? '') ? options.at(-1) : undefined;
    words.push({ text: word, after: previous?.value === undefined ? previous?.name : undefined });
  }
  return { options, words, depth: ASSUMED_DEPTH, guessed: true };
}
