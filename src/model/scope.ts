import { wordSequences, type Subject } from './subject.js';
import type { Rule } from './rule.js';
import { parsePathPattern } from './path-pattern.js';

/**
 * One command, path pattern or tool pattern of a rule. All three are a run of steps (words, folders,
 * or a server and its tool), so one comparison serves them all.
 */
export interface Scope {
  rule: Rule;
  /** The first step is the kind of subject. `**` stands for any number of steps. */
  steps: string[];
  /** How many more steps a call may have. */
  further: 'none' | 'some' | 'any';
  /** As the source spells it. */
  label: string;
}

export function scopesOf(rule: Rule): Scope[] {
  return shapesOf(rule.subject).map((shape) => ({ rule, ...shape }));
}

/** Equal for two spellings of one scope. */
export function scopeKey({ steps, further }: Scope): string {
  return [further, ...steps].join('\0');
}

function shapesOf(subject: Subject): Omit<Scope, 'rule'>[] {
  if (subject.kind === 'command') {
    return wordSequences(subject.words).map((words) => ({
      steps: [subject.kind, ...words],
      further: subject.exact ? 'none' : 'any',
      label: words.join(' '),
    }));
  }
  if (subject.kind === 'mcp') {
    const names = [subject.server, subject.tool];
    const steps = [subject.kind, ...names.map((name) => name.replace(/\*+/g, '*'))];
    return [{ steps, further: 'none', label: names.join(':') }];
  }

  return subject.patterns.map((label) => {
    const { base, segments } = parsePathPattern(label);
    // A pattern takes in all below what it names, so `a/*`, `a/**` and `a/**/*` are the same.
    const contentsOnly = segments.at(-1) === '*' || segments.at(-1) === '**';
    const named = contentsOnly ? segments.slice(0, -1) : segments;
    const steps = [subject.kind, base, ...(named.at(-1) === '**' ? named.slice(0, -1) : named)];
    return { steps, further: contentsOnly ? 'some' : 'any', label };
  });
}
