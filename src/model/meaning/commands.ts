import { rowOf } from '../../lib/collections/name-table.js';
import { once } from '../../lib/collections/remembered.js';
import { matchesStars } from '../../lib/matching/wildcard.js';
import { expandHome } from '../../lib/portable-path.js';
import { isOption, UNKNOWN } from '../programs/arguments.js';
import { textsGiven } from '../programs/databases.js';
import { grammarOf, SUBCOMMAND_PROGRAMS } from '../programs/grammars.js';
import { isPlainName, programName } from '../programs/name.js';
import { readingsOf, usualSubcommand } from '../programs/readings.js';
import { hasWildcard, type Meaning, type OfKind } from '../rule.js';
import { wordSequences, type Subject } from '../subject.js';
import type { RunAction, Site } from './actions.js';
import { hasAllOf, isIncluded } from './inclusion.js';
import { phraseFinder } from './phrases.js';

type CommandSubject = Subject<'command'>;
type CommandWords = Pick<CommandSubject, 'words' | 'exact' | 'except'>;

interface Invocation {
  program: string;
  args: string[];
}

/** Where the rules are filed whose first word is a pattern. */
const ANY_PROGRAM = '*';

/** Gives the rules that match a command. */
export function commandFinder<R extends OfKind<Meaning, 'command'>>(
  rules: R[],
  { home }: Site,
): (action: RunAction) => R[] {
  const byProgram = new Map<string, R[]>();
  for (const rule of rules) {
    for (const name of rule.subject.words[0] ?? []) {
      const program = isUsualName(name) ? name : hasWildcard(name) ? ANY_PROGRAM : programOf(name);
      if (!byProgram.get(program)?.push(rule)) byProgram.set(program, [rule]);
    }
  }

  return (action) => {
    const programs = [programOf(action.words[0] ?? ''), ANY_PROGRAM];
    const candidates = new Set(programs.flatMap((program) => byProgram.get(program) ?? []));
    const matches = once(() => commandMatcher(action.words, home));
    const fits = circumstances(action, home);
    return [...candidates].filter(
      ({ subject }) =>
        subject.words[0]?.some((name) => namesProgram(name, programs[0] ?? '')) &&
        fits(subject) &&
        matches()(subject),
    );
  };
}

/** Presets name hundreds of programs, and nearly all by the name that they are filed under. */
function isUsualName(name: string): boolean {
  return isPlainName(name) && !Object.hasOwn(SUBCOMMAND_PROGRAMS, name);
}

/** The program that a command or a rule is about, given its first word. */
function programOf(word: string): string {
  const name = programName(word);
  return rowOf(SUBCOMMAND_PROGRAMS, name)?.[0] ?? name;
}

function namesProgram(name: string, program: string): boolean {
  return name === program || matchesStars(isUsualName(name) ? name : programOf(name), program);
}

/** Whether a command has the variables, the input and the sources that a rule asks for. */
function circumstances(action: RunAction, home: string): (rule: CommandSubject) => boolean {
  const holdsPhrase = once(() => {
    const { program, args } = commandOf(action.words);
    return phraseFinder(textsGiven(program, args, action.input));
  });
  const sources = once(() => (action.fedBy ?? []).map((words) => commandMatcher(words, home)));

  const isSet = (choices: string[]): boolean =>
    choices.some((wanted) => action.variables?.some((set) => matchesStars(wanted, set)));
  const feeds = (words: string[][]): boolean =>
    sources().some((matches) => matches({ words, exact: false }));
  return ({ variables = [], fedBy = [], containing }) =>
    variables.every(isSet) &&
    fedBy.every(feeds) &&
    (containing?.some((phrase) => holdsPhrase()(phrase)) ?? true);
}

/** Prepares a command once, to be matched against any number of rules. */
function commandMatcher(words: string[], home: string): (rule: CommandWords) => boolean {
  const { program, args } = commandOf(words);
  const readings = readingsOf(program, args);
  const stem = programName(words[0] ?? '');
  const read = (given: string[]): ReturnType<typeof readingsOf> =>
    readingsOf(
      program,
      given.map((word) => expandHome(word, home)),
    );

  // A quick look at a rule's second word saves reading most rules.
  const grammar = grammarOf(program);
  const subcommands = new Set(readings.map((reading) => reading.words[0]?.text));
  const isProgram = (name: string): boolean => name === program;
  const isOtherSubcommand = (word: string): boolean =>
    grammar?.commands !== undefined &&
    /^\w[^*]*$/.test(word) &&
    !subcommands.has(usualSubcommand(grammar, word));

  // So does knowing that a command has no option, as most rules name one.
  const isBare = readings.every(({ options }) => options.length === 0);
  const needsOption = (choices: string[]): boolean => choices.every((word) => /^--?\w/.test(word));

  const hasWordsOf = (rule: CommandWords): boolean => {
    const names = rule.words[0] ?? [];
    if (names.every(isProgram) && rule.words[1]?.every(isOtherSubcommand)) return false;
    if (startsWith(words, rule, (name) => programName(name) === stem)) return true;

    if (isBare && !args.some(isOption) && rule.words.some(needsOption)) return false;

    const own = names.filter((name) => namesProgram(name, program));
    if (own.length === 0) return false;
    return wordSequences([own, ...rule.words.slice(1)]).some((sequence) => {
      const [wanted] = read(commandOf(sequence).args);
      return readings.some((reading) => isIncluded(wanted, reading, rule.exact));
    });
  };

  // An exception is read behind the command's own subcommands, where its options have their meaning.
  const isExcepted = (exception: string[], rule: CommandWords): boolean => {
    const [usual] = readings;
    const lead = grammar ? usual.words.slice(0, usual.depth).map(({ text }) => text) : [];
    const first = exception.find((word) => !word.startsWith('-'));
    // Under a rule for all of git, `status` excepts that subcommand and not a branch of that name.
    if (grammar?.commands && rule.words.length === 1 && first !== undefined) {
      const [wanted] = read(exception);
      return readings.some((reading) => isIncluded(wanted, reading, false));
    }
    // Its own words may be subcommands too, as `pods` is in `kubectl delete pods`.
    return [...new Set([lead.length, Math.min(lead.length, 1)])].some((depth) => {
      const [wanted] = read([...lead.slice(0, depth), ...exception]);
      return hasAllOf({ ...wanted, words: wanted.words.slice(depth) }, usual, args);
    });
  };

  return (rule) => hasWordsOf(rule) && !rule.except?.some((one) => isExcepted(one, rule));
}

/** Whether a command begins with a rule's very words, which is all that native rules look for. */
export function startsWith(
  words: string[],
  rule: CommandWords,
  isProgram = (name: string): boolean => matchesStars(name, words[0] ?? ''),
): boolean {
  if (words.length < rule.words.length) return false;
  if (rule.exact && words.length !== rule.words.length) return false;
  return rule.words.every((choices, at) =>
    choices.some((choice) => (at === 0 ? isProgram(choice) : isTypedWord(choice, words[at]))),
  );
}

/** A leading `*` does not take an option, which says nothing of the word that it stands for. */
function isTypedWord(choice: string, word = UNKNOWN): boolean {
  return !(choice.startsWith('*') && word.startsWith('-')) && matchesStars(choice, word);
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
