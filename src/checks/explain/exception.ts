import { matchesAmong, type Deed } from '../../guard/judge.js';
import { resolvePath, segmentsBelow } from '../../lib/portable-path.js';
import type { Action, Site } from '../../model/meaning/actions.js';
import { isKnown } from '../../model/programs/arguments.js';
import { maskText } from '../../files/secrets/mask.js';
import type { Rule } from '../../model/rule.js';
import { statedValues, type Subject } from '../../model/subject.js';

/** A line of TOML that takes one call out of one rule. */
export interface Exception {
  /** `except` goes in the rule and holds its earlier exceptions too. A preset's rule can only be skipped. */
  key: 'except' | 'skip';
  line: string;
}

/** Undefined where no exception lets the call through and leaves something of the rule. */
export function exceptionFor(
  rule: Rule,
  deeds: Deed[],
  site: Site,
  skipped: string[],
): Exception | undefined {
  if (rule.preset) return { key: 'skip', line: `skip = ${toml([...skipped, rule.name])}` };
  const { subject } = rule;
  if (subject.kind === 'tool') return undefined;

  const matching = (changed: Subject, among: Deed[]): Action[] =>
    matchesAmong([{ ...rule, subject: changed }], among, site).map(({ action }) => action);
  const added = matching(subject, deeds).map((action) =>
    action.kind === 'run' && subject.kind === 'command'
      ? furtherWords(action.words, subject, (words, except) => {
          const deed: Deed = {
            call: { kind: 'command', script: '' },
            action: { ...action, words },
          };
          return matching({ ...subject, except }, [deed]).length > 0;
        })
      : nameOf(action, site),
  );
  const stated = statedValues(subject);
  const isUseless = (one: string | string[]): boolean =>
    one.length === 0 || (typeof one === 'string' && stated.includes(one));
  if (added.some(isUseless)) return undefined;

  const all = [...(subject.except ?? []), ...added];
  const except = [...new Map(all.map((one) => [toml(one), one])).values()];
  const isLetThrough = matching({ ...subject, except } as Subject, deeds).length === 0;
  return isLetThrough ? { key: 'except', line: `except = ${toml(except)}` } : undefined;
}

/** The words that set this command apart from the rule's own, which `-f` does not from `--force`. */
function furtherWords(
  [, ...args]: string[],
  { words }: Subject<'command'>,
  matches: (words: string[], except: string[][]) => boolean,
): string[] {
  const bare = words.map(([first = '']) => first);
  const isUsable = (word: string): boolean => isKnown(word) && !word.includes('*') && word !== '';
  // A credential must not be pasted into the policy.
  const shown = maskText(args.join(' '));
  return args.filter(
    (word) =>
      isUsable(word) &&
      shown.includes(word) &&
      !words.flat().includes(word) &&
      matches(bare, [[word]]),
  );
}

function nameOf(action: Action, { root, home }: Site): string {
  if (action.kind === 'fetch') return action.host;
  if (action.kind === 'mcp') return `${action.server}:${action.tool}`;
  if (action.kind !== 'read' && action.kind !== 'edit') return '';
  const path = resolvePath('/', action.path);
  const inHome = segmentsBelow(home, path);
  return segmentsBelow(root, path)?.join('/') ?? (inHome ? `~/${inHome.join('/')}` : `/${path}`);
}

function toml(value: string | (string | string[])[]): string {
  return typeof value === 'string' ? JSON.stringify(value) : `[${value.map(toml).join(', ')}]`;
}
