import type { Effect } from './rule.js';

/** The built-in tools that a rule can name, whatever each agent calls them. */
export const TOOL_NAMES = ['web_search', 'web_fetch', 'subagent'] as const;

export type ToolName = (typeof TOOL_NAMES)[number];

interface CommandFields {
  /** Each word lists its alternatives, in which `*` is any text. */
  words: string[][];
  /** No further word may follow. */
  exact: boolean;
  /** Variables that are set for the command, as `NAME=value`. Each lists its alternatives. */
  variables?: string[][];
  /** The words of each command whose output reaches this one. */
  fedBy?: string[][][];
  /** Phrases, one of which an argument or the input holds. */
  containing?: string[];
  /** Not when the command also has all the words of one of these lists. */
  except?: string[][];
}

interface PathFields {
  /** As the source spells them; `path-pattern.ts` says what they mean. */
  patterns: string[];
  except?: string[];
  /** Only beyond the project and the temporary folder. */
  outside?: true;
}

/** What each kind of subject states. A kind that is added here must be answered in every `PerKind`. */
interface SubjectFields {
  command: CommandFields;
  read: PathFields;
  /** With `deleting`, only a recursive deletion counts. */
  edit: PathFields & { deleting?: true };
  /** Either side may hold `*`. Each exception is a `server:tool` too. */
  mcp: { server: string; tool: string; except?: string[] };
  /** In lower case. Each may hold `*`. */
  fetch: { hosts: string[]; except?: string[] };
  tool: { name: ToolName };
}

export type SubjectKind = keyof SubjectFields;

/** What a rule is about. */
export type Subject<K extends SubjectKind = SubjectKind> = {
  [Kind in K]: { kind: Kind } & SubjectFields[Kind];
}[K];

export type PathKind = 'read' | 'edit';

/** The fields that whoever answers for a kind is known to read. */
interface DefiningFields {
  command: 'words' | 'exact';
  read: 'patterns';
  edit: 'patterns';
  mcp: 'server' | 'tool';
  fetch: 'hosts';
  tool: 'name';
}

/** Any other field of a subject. It counts as a `Modifier`, so that nobody can overlook it. */
export type SubjectModifier = {
  [K in SubjectKind]: Exclude<keyof SubjectFields[K], DefiningFields[K]>;
}[SubjectKind];

/** One answer for each kind of subject. `Rest` is what an answer needs besides the subject. */
export type PerKind<Result, Rest extends unknown[] = []> = {
  [K in SubjectKind]: (subject: Subject<K>, ...rest: Rest) => Result;
};

/** Tells subjects apart. Unlike an `if`, it has no last branch for an unforeseen kind to fall into. */
export function byKind<K extends SubjectKind, Result, Rest extends unknown[]>(
  answers: PerKind<Result, Rest>,
  subject: Subject<K>,
  ...rest: Rest
): Result {
  return answers[subject.kind](subject, ...rest);
}

/** Stands between a command and the one that its output reaches. */
export const PIPE = '|';

/** The `command` of a rule, as its source has it. */
export function statedWords({ words, variables = [], fedBy = [] }: Subject<'command'>): string[][] {
  return [...fedBy.flatMap((source) => [...source, [PIPE]]), ...variables, ...words];
}

/** The same command, with its `|` and its assignments taken for words like any other. */
export function asPlainWords(subject: Subject<'command'>): Subject<'command'> {
  return { kind: 'command', words: statedWords(subject), exact: subject.exact };
}

/** Such as `git push|pull`. */
export function wordsLabel(words: string[][]): string {
  return words.map((alternatives) => alternatives.join('|')).join(' ');
}

/** Each exception of a subject, as a person would write it. */
export function exceptionsOf(subject: Subject): string[] {
  const except = 'except' in subject ? (subject.except ?? []) : [];
  return except.map((one) => [one].flat().join(' '));
}

const STATED_VALUES: PerKind<string[]> = {
  command: ({ words }) => words.flat(),
  read: ({ patterns }) => patterns,
  edit: ({ patterns }) => patterns,
  mcp: ({ server, tool }) => [`${server}:${tool}`],
  fetch: ({ hosts }) => hosts,
  tool: ({ name }) => [name],
};

/** The words, patterns or names of a subject, as its source has them. */
export function statedValues(subject: Subject): string[] {
  return byKind(STATED_VALUES, subject);
}

const SUBJECT_NAME: PerKind<(string | false | undefined)[]> = {
  command: (subject) => [
    wordsLabel(statedWords(subject)),
    subject.exact && 'exact',
    subject.containing && `containing ${subject.containing.join('|')}`,
  ],
  read: ({ patterns, outside }) => [...patterns, outside && 'outside'],
  edit: ({ patterns, outside, deleting }) => [
    ...patterns,
    outside && 'outside',
    deleting && 'deleting',
  ],
  mcp: statedValues,
  fetch: statedValues,
  tool: statedValues,
};

/** The name of a rule that has no `id`, such as `deny command git push|pull`. */
export function defaultRuleName(effect: Effect, subject: Subject): string {
  const exceptions = exceptionsOf(subject).join('|');
  return [
    effect,
    subject.kind,
    ...byKind(SUBJECT_NAME, subject),
    exceptions && `except ${exceptions}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Every way to choose one alternative for each word. */
export function wordSequences(words: string[][]): string[][] {
  if (countSequences(words) === 1) return [words.map(([word = '']) => word)];
  return words.reduce<string[][]>(
    (sequences, alternatives) =>
      sequences.flatMap((sequence) => alternatives.map((word) => [...sequence, word])),
    [[]],
  );
}

/** How many `wordSequences` there are, without making them. */
export function countSequences(words: string[][]): number {
  return words.reduce((count, alternatives) => count * alternatives.length, 1);
}
