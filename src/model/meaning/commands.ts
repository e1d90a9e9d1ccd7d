import { rowOf } from '../../lib/collections/name-table.js';
import { expandHome } from '../../lib/portable-path.js';
import { UNKNOWN, type ProgramOption } from '../programs/arguments.js';
import type { Operand, Reading } from '../programs/grammar.js';
import { grammarOf, SUBCOMMAND_PROGRAMS } from '../programs/grammars.js';
import { programName } from '../programs/name.js';
import { readingsOf, SEPARATOR, usualSubcommand } from '../programs/readings.js';
import type { Meaning, OfKind } from '../rule.js';
import { wordSequences, type Subject } from '../subject.js';
import type { RunAction, Site } from './actions.js';

type CommandSubject = Subject<'command'>;

interface Invocation {
  program: string;
  args: string[];
}

/** Gives the rules that match a command. */
export function commandFinder<R extends OfKind<Meaning, 'command'>>(
  rules: R[],
  { home }: Site,
): (action: RunAction) => R[] {
  const byProgram = new Map<string, R[]>();
  rules.forEach((rule) => {
    rule.subject.words[0]?.forEach((name) => {
      const program = programOf(name);
      if (!byProgram.get(program)?.push(rule)) byProgram.set(program, [rule]);
    });
  });

  return ({ words }) => {
    const candidates = byProgram.get(programOf(words[0] ?? ''));
    if (!candidates) return [];
    const matches = commandMatcher(words, home);
    return candidates.filter(({ subject }) => matches(subject));
  };
}

/** The program that a command or a rule is about, given its first word. */
function programOf(word: string): string {
  const name = programName(word);
  return rowOf(SUBCOMMAND_PROGRAMS, name)?.[0] ?? name;
}

/** Prepares a command once, to be matched against any number of rules about its program. */
function commandMatcher(words: string[], home: string): (rule: CommandSubject) => boolean {
  const { program, args } = commandOf(words);
  const readings = readingsOf(program, args);
  const stem = programName(words[0] ?? '');

  // A quick look at a rule's second word saves reading most rules.
  const grammar = grammarOf(program);
  const subcommands = new Set(readings.map((reading) => reading.words[0]?.text));
  const isProgram = (name: string): boolean => name === program;
  const isOtherSubcommand = (word: string): boolean =>
    grammar?.commands !== undefined &&
    /^\w/.test(word) &&
    !subcommands.has(usualSubcommand(grammar, word));

  return (rule) => {
    const names = rule.words[0] ?? [];
    if (names.every(isProgram) && rule.words[1]?.every(isOtherSubcommand)) return false;
    if (startsWith(words, rule, (name) => programName(name) === stem)) return true;

    const own = names.filter((name) => programOf(name) === program);
    return wordSequences([own, ...rule.words.slice(1)]).some((sequence) => {
      const ruleArgs = commandOf(sequence).args.map((word) => expandHome(word, home));
      const [wanted] = readingsOf(program, ruleArgs);
      return readings.some((reading) => isIncluded(wanted, reading, rule.exact));
    });
  };
}

/** Whether a command begins with a rule's very words, which is all that native rules look for. */
export function startsWith(
  words: string[],
  rule: CommandSubject,
  isProgram = (name: string): boolean => name === words[0],
): boolean {
  if (rule.exact && words.length !== rule.words.length) return false;
  return rule.words.every((choices, at) =>
    at === 0 ? choices.some(isProgram) : choices.includes(words[at] ?? UNKNOWN),
  );
}

/** Whether they are its very first characters too: unquoted, and one space apart. */
export function isTypedAs({ words, typed }: RunAction, rule: CommandSubject): boolean {
  const lead = words.slice(0, rule.words.length).join(' ');
  const isTyped = typed === lead || (!rule.exact && typed?.startsWith(`${lead} `) === true);
  return isTyped && startsWith(words, rule);
}

export function commandOf([first = '', ...args]: string[]): Invocation {
  const name = programName(first);
  const [program = name, ...subcommand] = rowOf(SUBCOMMAND_PROGRAMS, name) ?? [];
  return { program, args: subcommand.length > 0 ? [...subcommand, ...args] : args };
}

function isIncluded(rule: Reading, command: Reading, exact: boolean): boolean {
  // In `git checkout -- .` the separator only says that `.` is a path.
  const hasOperands = rule.words.length > rule.depth;
  const options = rule.options.filter(({ name }) => name !== SEPARATOR || !hasOperands);
  if (!options.every((option) => hasOption(command, option))) return false;
  if (exact && !addsNothing(rule, command)) return false;

  // In a rule, `--env prod` may be an option and its value, which can stand anywhere.
  const words = rule.words.filter(
    ({ text, after }) => after === undefined || !hasOption(command, { name: after, value: text }),
  );
  return hasWords(words, rule.depth, command.words);
}

function hasOption(command: Reading, wanted: ProgramOption): boolean {
  const { name, value } = wanted;
  if (value !== undefined && value !== 'true') {
    return (
      command.options.some((option) => option.name === name && option.value === value) ||
      command.words.some(({ text, after }) => after === name && text === value)
    );
  }
  return command.options.some((option) => option.name === name && option.value !== 'false');
}

/** Subcommands count only in their place. Operands count in order, with any others between them. */
function hasWords(wanted: Operand[], depth: number, given: Operand[]): boolean {
  let found = 0;
  for (const { text, after } of given) {
    const next = wanted[found];
    if (!next) break;
    if (plain(text) === plain(next.text)) found++;
    else if (found < depth && after === undefined && text !== UNKNOWN) return false;
  }
  return found === wanted.length;
}

function addsNothing(rule: Reading, command: Reading): boolean {
  return (
    command.words.length === rule.words.length &&
    command.options.every(
      ({ name, leading }) =>
        leading === true ||
        name === SEPARATOR ||
        rule.options.some((option) => option.name === name),
    )
  );
}

/** `./build/` and `build` are one operand. */
function plain(word: string): string {
  return word.replace(/^\.\/(?=.)/, '').replace(/(?<=.)\/$/, '');
}
