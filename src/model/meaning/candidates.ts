import { shortlist } from '../../lib/matching/shortlist.js';
import { expandHome, resolvePath } from '../../lib/portable-path.js';
import { parsePathPattern } from '../path-pattern.js';
import type { Reading } from '../programs/grammar.js';
import { readingsOf, SEPARATOR } from '../programs/readings.js';
import type { Meaning } from '../rule.js';
import { byKind, wordSequences, type PathKind, type PerKind, type Subject } from '../subject.js';
import type { Action, Site } from './actions.js';
import { commandOf } from './commands.js';

/** For each way in which a subject can match, the pieces that an action's text then holds. */
const FORMS: PerKind<string[][], [site: Site]> = {
  command: ({ words }, { home }) =>
    wordSequences(words)
      .flatMap((sequence) => commandForms(sequence, home))
      .map((pieces) => pieces.flatMap((piece) => piece.split('*'))),
  read: pathForms,
  edit: pathForms,
  mcp: ({ server, tool }) => [`${server}*${tool}`.split(/[*?]/)],
  fetch: ({ hosts }) => hosts.map((host) => host.split('*')),
  tool: ({ name }) => [[name]],
};

/**
 * The matcher goes through every rule of a kind, which is quickest for one call. For a call to each
 * rule, this first finds the few that could match some actions.
 */
export function candidateFinder<R extends Meaning>(
  rules: R[],
  site: Site,
): (actions: Action[]) => R[] {
  const forms = rules.flatMap((rule) =>
    byKind(FORMS, rule.subject, site).map((literals) => ({ rule, literals })),
  );
  const candidates = shortlist(forms, ({ literals }) => literals);

  return (actions) => {
    // Removing a folder reaches paths that the command never names.
    if (actions.some((action) => 'reach' in action && action.reach === 'tree')) return rules;
    const likely = candidates(...actions.map((action) => textOf(action, site)));
    return [...new Set(likely.map(({ rule }) => rule))];
  };
}

function commandForms(words: string[], home: string): string[][] {
  const { program, args } = commandOf(words);
  const expanded = args.map((word) => expandHome(word, home));
  const [usual] = readingsOf(program, expanded);
  return [
    [program, ...args],
    [program, ...piecesOf(usual).map((name) => name.replace(/^\.\/|\/$/g, ''))],
  ];
}

function pathForms({ patterns }: Subject<PathKind>): string[][] {
  const segments = patterns.map((pattern) => parsePathPattern(pattern).segments);
  return segments.map((names) => names.flatMap((name) => name.split(/[*?]/)));
}

function textOf(action: Action, site: Site): string {
  switch (action.kind) {
    case 'run': {
      const { program, args } = commandOf(action.words);
      return [program, ...args, ...readingsOf(program, args).flatMap(piecesOf)].join(' ');
    }
    case 'read':
    case 'edit':
      return `${resolvePath('/', action.path)} ${site.files.realPath(action.path)}`;
    case 'mcp':
      return `${action.server} ${action.tool}`;
    case 'fetch':
      return action.host;
    case 'tool':
      return action.name;
  }
}

function piecesOf({ words, options }: Reading): string[] {
  const flags = options.flatMap(({ name, value }) =>
    value && value !== 'true' ? [name, value] : name,
  );
  return [...words.map(({ text }) => text), ...flags.filter((name) => name !== SEPARATOR)];
}
