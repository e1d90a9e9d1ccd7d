import { isAmong, type Names } from '../../lib/collections/name-table.js';

/**
 * Stands in a word for text that is only known once the script runs, such as the value of `$X`.
 * No shell can pass this character on, and it survives being parsed again behind `sh -c`.
 */
export const UNKNOWN = '\0';

export function isKnown(word: string): boolean {
  return !word.includes(UNKNOWN);
}

/** How a program reads its options. */
export interface Syntax {
  /** Options that take a value, attached or as the next word. */
  valued?: Names;
  /** Options that take a value only when it is attached, as in `sed -i.bak`. */
  attached?: Names;
  /** Options that take a name and then a value, as in `jq --arg name value`. */
  paired?: Names;
  /** With these listed, every other long option takes a value. */
  switches?: Names;
  /** One dash starts a whole word, as in `-auto-approve`, rather than a cluster of letters. */
  wholeWords?: boolean;
  /** Options end at the first operand. */
  stops?: boolean;
}

export interface ProgramOption {
  name: string;
  value?: string;
}

export interface ProgramArguments {
  options: ProgramOption[];
  operands: string[];
  /** How many operands came before a `--`, when there was one. */
  separatorAt?: number;
  /** By an operand's position, the option just before it, which may take a value after all. */
  follows?: Map<number, string>;
}

export function readArguments(words: string[], syntax: Syntax): ProgramArguments {
  const options: ProgramOption[] = [];
  const operands: string[] = [];
  const follows = new Map<number, string>();

  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '--') {
      return {
        options,
        operands: operands.concat(words.slice(at + 1)),
        separatorAt: operands.length,
        follows,
      };
    }
    if (!isOption(word)) {
      const last = isOption(words[at - 1] ?? '') ? options.at(-1) : undefined;
      if (last && last.value === undefined) follows.set(operands.length, last.name);
      if (syntax.stops) return { options, operands: words.slice(at), follows };
      operands.push(word);
      continue;
    }
    for (const option of optionsIn(word, syntax)) {
      if (isAmong(option.name, syntax.paired)) option.value = words[(at += 2)];
      else if (takesValue(option.name, syntax)) option.value ??= words[++at];
      options.push(option);
    }
  }
  return { options, operands, follows };
}

function takesValue(name: string, { valued, switches }: Syntax): boolean {
  return isAmong(name, valued) || (!!switches && name.startsWith('--') && !isAmong(name, switches));
}

export function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

export function optionsIn(word: string, syntax: Syntax): ProgramOption[] {
  if (word.startsWith('--') || syntax.wholeWords) {
    const equals = word.indexOf('=');
    if (equals < 0) return [{ name: word }];
    return [{ name: word.slice(0, equals), value: word.slice(equals + 1) }];
  }

  const cluster: ProgramOption[] = [];
  for (let at = 1; at < word.length; at++) {
    const name = `-${word.charAt(at)}`;
    const rest = word.slice(at + 1);
    const takesRest =
      rest.startsWith('=') || isAmong(name, syntax.valued) || isAmong(name, syntax.attached);
    if (rest && takesRest) return [...cluster, { name, value: rest.replace(/^=/, '') }];
    cluster.push({ name });
  }
  return cluster;
}

export function hasOption({ options }: ProgramArguments, names: Names | undefined): boolean {
  return options.some(({ name }) => isAmong(name, names));
}

/** For a trait that a program has always, or only with certain options. */
export function holds(when: Names | true | undefined, given: ProgramArguments): boolean {
  return when === true || hasOption(given, when);
}

export function valuesOf({ options }: ProgramArguments, names: Names | undefined): string[] {
  return options.flatMap(({ name, value }) =>
    value !== undefined && isAmong(name, names) ? [value] : [],
  );
}

/** Joins lists of names, any of which may be absent. */
export function allOf(...lists: (Names | undefined)[]): Names {
  return lists.filter(Boolean).join(' ');
}
