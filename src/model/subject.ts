import type { Effect, Subject } from './policy.js';

/** The name of a rule that has no `id`, such as `deny command git push|pull`. */
export function defaultRuleName(effect: Effect, subject: Subject): string {
  return `${effect} ${subject.kind} ${subjectValues(subject)}`;
}

function subjectValues(subject: Subject): string {
  if (subject.kind === 'mcp') return `${subject.server}:${subject.tool}`;
  if (subject.kind !== 'command') return subject.patterns.join(' ');
  const words = subject.words.map((alternatives) => alternatives.join('|')).join(' ');
  return subject.exact ? `${words} exact` : words;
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
