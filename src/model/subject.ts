import type { Effect } from './rule.js';

/** What each kind of subject states. A kind that is added here must be answered in every `PerKind`. */
interface SubjectFields {
  /** Each word lists its alternatives. Unless `exact`, further words may follow. */
  command: { words: string[][]; exact: boolean };
  /** Patterns as the source spells them; `path-pattern.ts` says what they mean. */
  read: { patterns: string[] };
  edit: { patterns: string[] };
  /** Either side may hold `*`. */
  mcp: { server: string; tool: string };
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

const SUBJECT_NAME: PerKind<string> = {
  command: ({ words, exact }) => {
    const named = words.map((alternatives) => alternatives.join('|')).join(' ');
    return exact ? `${named} exact` : named;
  },
  read: ({ patterns }) => patterns.join(' '),
  edit: ({ patterns }) => patterns.join(' '),
  mcp: ({ server, tool }) => `${server}:${tool}`,
};

/** The name of a rule that has no `id`, such as `deny command git push|pull`. */
export function defaultRuleName(effect: Effect, subject: Subject): string {
  return `${effect} ${subject.kind} ${byKind(SUBJECT_NAME, subject)}`;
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
