import { matchesStars } from '../../lib/matching/wildcard.js';
import { UNKNOWN, type ProgramOption } from '../programs/arguments.js';
import type { Operand, Reading } from '../programs/grammar.js';
import { SEPARATOR } from '../programs/readings.js';

/** The values with which a switch is off, as in `--dry-run=none`. */
const OFF = /^(?:false|none|no|0)$/i;

/** Whether a command has all that a rule names. Both are in their usual spelling. */
export function isIncluded(rule: Reading, command: Reading, exact: boolean): boolean {
  // In `git checkout -- .` the separator only says that `.` is a path.
  const namesPath = rule.words.slice(rule.depth).some(({ text }) => text !== '*');
  const options = rule.options.filter(({ name }) => name !== SEPARATOR || !namesPath);
  if (!options.every((option) => hasOption(command, option))) return false;
  if (exact && !addsNothing(rule, command)) return false;
  return hasWords(withoutValues(rule, command), subcommandDepth(rule), command.words);
}

/** Whether a command has the words of an exception, in any order, and does not take one back. */
export function hasAllOf(exception: Reading, command: Reading, args: string[]): boolean {
  const isTakenBack = ({ name, value }: ProgramOption): boolean => {
    const opposite = name.replace(/^--/, '--no-');
    const last = command.options.findLast((one) => one.name === name || one.name === opposite);
    if (value !== undefined || !last) return false;
    const next = args[args.lastIndexOf(name) + 1];
    return last.name !== name || OFF.test(last.value ?? '') || next === 'false';
  };
  const texts = [...command.words.map(({ text }) => text), ...args];
  return (
    exception.options.every((option) => hasOption(command, option) && !isTakenBack(option)) &&
    withoutValues(exception, command).every(({ text }) => texts.some((one) => isWord(text, one)))
  );
}

/** In a rule, `--env prod` may be an option and its value, which can stand anywhere. */
function withoutValues({ words }: Reading, command: Reading): Operand[] {
  return words.filter(
    ({ text, after }) => after === undefined || !hasOption(command, { name: after, value: text }),
  );
}

/** Where the subcommands of a program are not known, a `*` may be followed by any number of them. */
function subcommandDepth({ words, depth, guessed }: Reading): number {
  const star = guessed ? words.findIndex(({ text }) => text === '*') : -1;
  return star < 0 ? depth : Math.min(depth, star + 1);
}

function hasOption(command: Reading, { name, value }: ProgramOption): boolean {
  const named = command.options.filter((option) => matchesStars(name, option.name));
  if (value === undefined || value === 'true') return named.some((one) => one.value !== 'false');
  return (
    named.some((option) => option.value !== undefined && matchesStars(value, option.value)) ||
    command.words.some(({ text, after }) => after === name && matchesStars(value, text))
  );
}

/** Subcommands count only in their place. Operands count in order, with any others between them. */
function hasWords(wanted: Operand[], depth: number, given: Operand[]): boolean {
  // How many of the wanted words may have been found. A `*` may or may not take an option's value.
  let counts = [0];
  for (const { text, after } of given) {
    if (counts.includes(wanted.length)) return true;
    const next = counts.flatMap((found) => {
      const mayBeSkipped = found >= depth || after !== undefined || text === UNKNOWN;
      const isFound = isWord(wanted[found]?.text ?? '', text);
      return [...(isFound ? [found + 1] : []), ...(mayBeSkipped ? [found] : [])];
    });
    counts = [...new Set(next)];
  }
  return counts.includes(wanted.length);
}

function addsNothing(rule: Reading, command: Reading): boolean {
  return (
    command.words.length === rule.words.length &&
    command.options.every(
      ({ name, leading }) =>
        leading === true ||
        name === SEPARATOR ||
        rule.options.some((option) => matchesStars(option.name, name)),
    )
  );
}

function isWord(wanted: string, given: string): boolean {
  return matchesStars(plain(wanted), plain(given));
}

/** `./build/` and `build` are one operand. */
function plain(word: string): string {
  return word.replace(/^\.\/(?=.)/, '').replace(/(?<=.)\/$/, '');
}
