import { parsePathPattern } from '../path-pattern.js';
import { hasWildcard, type Meaning, type Rule } from '../rule.js';
import {
  byKind,
  PIPE,
  statedWords,
  wordSequences,
  type PathKind,
  type PerKind,
  type Subject,
} from '../subject.js';

/**
 * One command, path pattern or tool pattern. All three are a run of steps (words, folders, or a
 * server and its tool), so one comparison serves them all.
 */
export interface Extent {
  /** The first step is the kind of subject. `**` stands for any number of steps. */
  steps: string[];
  /** How many more steps a call may have. */
  further: 'none' | 'some' | 'any';
  /** What else must hold of a call, each as text that is equal for equal meanings. */
  provisos?: string[];
  /** What its rule leaves out of it. */
  exceptions?: Extent[];
}

/** One such part of a rule. */
export interface Scope<R extends Meaning = Rule> extends Extent {
  rule: R;
  /** Whether `*` and `?` inside a step are wildcards. */
  hasWildcards: boolean;
  /** As the source spells it. */
  label: string;
}

type BareScope = Omit<Scope, 'rule'>;

const SCOPES: PerKind<BareScope[]> = {
  command: commandScopes,
  read: pathScopes,
  edit: pathScopes,
  mcp({ server, tool, except }) {
    const exceptions = except?.map(mcpScope);
    return [{ ...mcpScope(`${server}:${tool}`), exceptions }];
  },
  fetch({ hosts, except }) {
    const exceptions = except?.map(hostScope);
    return hosts.map((host) => ({ ...hostScope(host), exceptions }));
  },
  tool: ({ kind, name }) => [
    { steps: [kind, name], further: 'none', hasWildcards: false, label: name },
  ],
};

export function scopesOf<R extends Meaning>(rule: R): Scope<R>[] {
  return byKind(SCOPES, rule.subject).map((scope) => ({ ...scope, rule }));
}

/** Equal for two spellings of one scope. */
export function scopeKey({ steps, further, provisos = [], exceptions = [] }: Extent): string {
  const conditions = [...provisos, ...exceptions.map(scopeKey)].sort();
  return [further, steps.length, ...steps, ...conditions].join('\0');
}

function commandScopes(subject: Subject<'command'>): BareScope[] {
  const { kind, words, exact, except, containing = [undefined] } = subject;
  // A longer exception leaves out less, and the order of its words does not count.
  const exceptions = except?.map((list): Extent => ({ steps: [], further: 'any', provisos: list }));

  return wordSequences(statedWords(subject)).flatMap((sequence) => {
    const [lead, own] = [sequence.slice(0, -words.length), sequence.slice(-words.length)];
    const sourcesEnd = lead.lastIndexOf(PIPE) + 1;
    const circumstances = [lead.slice(0, sourcesEnd).join(' '), ...lead.slice(sourcesEnd)];
    return containing.map((phrase): BareScope => ({
      steps: [kind, ...own.map((word) => word.replace(/\*+/g, '*'))],
      further: exact ? 'none' : 'any',
      provisos: [...circumstances, phrase ? `containing ${phrase.toLowerCase()}` : ''].filter(
        Boolean,
      ),
      exceptions,
      hasWildcards: own.some(hasWildcard),
      label: [...sequence, ...(phrase ? [`"${phrase}"`] : [])].join(' '),
    }));
  });
}

function pathScopes(subject: Subject<PathKind>): BareScope[] {
  const { kind, patterns, except, outside } = subject;
  const deleting = subject.kind === 'edit' && subject.deleting;
  const provisos = [...(outside ? ['outside'] : []), ...(deleting ? ['deleting'] : [])];
  const exceptions = except?.map((pattern) => pathScope(kind, pattern));
  return patterns.map((pattern) => ({ ...pathScope(kind, pattern), provisos, exceptions }));
}

function pathScope(kind: PathKind, label: string): BareScope {
  const { base, segments } = parsePathPattern(label);
  // A pattern takes in all below what it names, so `a/*`, `a/**` and `a/**/*` are the same.
  const contentsOnly = segments.at(-1) === '*' || segments.at(-1) === '**';
  const named = contentsOnly ? segments.slice(0, -1) : segments;
  const steps = [kind, base, ...(named.at(-1) === '**' ? named.slice(0, -1) : named)];
  return { steps, further: contentsOnly ? 'some' : 'any', hasWildcards: true, label };
}

function mcpScope(label: string): BareScope {
  const [server = '', ...tool] = label.replace(/\*+/g, '*').split(':');
  return { steps: ['mcp', server, tool.join(':')], further: 'none', hasWildcards: true, label };
}

function hostScope(label: string): BareScope {
  const steps = ['fetch', label.replace(/\*+/g, '*')];
  return { steps, further: 'none', hasWildcards: true, label };
}
