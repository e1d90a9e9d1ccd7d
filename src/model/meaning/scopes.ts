import { parsePathPattern } from '../path-pattern.js';
import { modifierAnswers, type Meaning, type Modifier, type Rule } from '../rule.js';
import { byKind, wordSequences, type PathKind, type PerKind, type Subject } from '../subject.js';

/**
 * One command, path pattern or tool pattern. All three are a run of steps (words, folders, or a
 * server and its tool), so one comparison serves them all.
 */
export interface Extent {
  /** The first step is the kind of subject. `**` stands for any number of steps. */
  steps: string[];
  /** How many more steps a call may have. */
  further: 'none' | 'some' | 'any';
  /** What the rule's modifiers leave out of it, each as text that is equal for equal meanings. */
  provisos?: string[];
}

/** One such part of a rule. */
export interface Scope<R extends Meaning = Rule> extends Extent {
  rule: R;
  /** Whether `*` and `?` inside a step are wildcards. */
  hasWildcards: boolean;
  /** As the source spells it. */
  label: string;
}

type BareScope = Omit<Scope, 'rule' | 'provisos'>;

const SCOPES: PerKind<BareScope[]> = {
  command: ({ kind, words, exact }) =>
    wordSequences(words).map((sequence) => ({
      steps: [kind, ...sequence],
      further: exact ? 'none' : 'any',
      hasWildcards: false,
      label: sequence.join(' '),
    })),
  read: pathScopes,
  edit: pathScopes,
  mcp({ kind, server, tool }) {
    const steps = [kind, ...[server, tool].map((name) => name.replace(/\*+/g, '*'))];
    return [{ steps, further: 'none', hasWildcards: true, label: `${server}:${tool}` }];
  },
};

/** What each modifier leaves out of a rule's scopes. */
const PROVISOS: Record<Modifier, (rule: Meaning) => string[]> = {};

export function scopesOf<R extends Meaning>(rule: R): Scope<R>[] {
  const provisos = modifierAnswers(PROVISOS, rule).flatMap((provisosOf) => provisosOf(rule));
  return byKind(SCOPES, rule.subject).map((scope) => ({ ...scope, rule, provisos }));
}

/** An access to one file of the project. */
export function extentOfFile(kind: PathKind, file: string): Extent {
  return { steps: [kind, 'project', ...file.split('/')], further: 'none' };
}

/** Equal for two spellings of one scope. */
export function scopeKey({ steps, further, provisos = [] }: Extent): string {
  return [further, steps.length, ...steps, ...provisos.toSorted()].join('\0');
}

function pathScopes({ kind, patterns }: Subject<PathKind>): BareScope[] {
  return patterns.map((label) => {
    const { base, segments } = parsePathPattern(label);
    // A pattern takes in all below what it names, so `a/*`, `a/**` and `a/**/*` are the same.
    const contentsOnly = segments.at(-1) === '*' || segments.at(-1) === '**';
    const named = contentsOnly ? segments.slice(0, -1) : segments;
    const steps = [kind, base, ...(named.at(-1) === '**' ? named.slice(0, -1) : named)];
    return { steps, further: contentsOnly ? 'some' : 'any', hasWildcards: true, label };
  });
}
