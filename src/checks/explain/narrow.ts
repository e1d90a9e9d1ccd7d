import { actionsOf } from '../../guard/judge.js';
import type { Action, GuardRule, Rulebook, Site } from '../../guard/model.js';
import { expandHome, resolvePath } from '../../guard/paths.js';
import { commandOf } from '../../guard/rules/command.js';
import type { Reading } from '../../guard/spellings/grammar.js';
import { readingsOf, SEPARATOR } from '../../guard/spellings/read.js';
import type { PlainCall } from '../../harnesses/common/prediction/model.js';
import { shortlist } from '../../lib/matching/shortlist.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import { wordSequences } from '../../model/subject.js';

/**
 * The guard judges one call, and goes through every rule for it. Examples make a call for each
 * rule, so each call gets a rulebook of only those rules that could match it.
 */
export function narrower(rulebook: Rulebook, site: Site): (call: PlainCall) => Rulebook {
  const candidates = shortlist(
    rulebook.rules.flatMap((rule) => formsOf(rule, site).map((literals) => ({ rule, literals }))),
    ({ literals }) => literals,
  );

  return (call) => {
    const actions = knownActions(call, site);
    // Removing a folder reaches paths that the command never names.
    if (!actions || actions.some((action) => 'reach' in action && action.reach === 'tree'))
      return rulebook;

    const likely = candidates(...actions.map((action) => textOf(action, site)));
    return { ...rulebook, rules: [...new Set(likely.map(({ rule }) => rule))] };
  };
}

function knownActions(call: PlainCall, site: Site): Action[] | undefined {
  try {
    return actionsOf(call, site);
  } catch {
    // The guard meets the same error, and refuses the call in its own words.
    return undefined;
  }
}

/** For each way in which a rule can match, the pieces that an action's text then holds. */
function formsOf({ subject }: GuardRule, site: Site): string[][] {
  if (subject.kind === 'mcp') return [`${subject.server}*${subject.tool}`.split(/[*?]/)];
  if (subject.kind !== 'command') {
    const segments = subject.patterns.map((pattern) => parsePathPattern(pattern).segments);
    return segments.map((names) => names.flatMap((name) => name.split(/[*?]/)));
  }
  return wordSequences(subject.words).flatMap((words) => {
    const { program, args } = commandOf(words);
    const [usual] = readingsOf(
      program,
      args.map((word) => expandHome(word, site.home)),
    );
    return [
      [program, ...args],
      [program, ...namesIn(usual).map((name) => name.replace(/^\.\/|\/$/g, ''))],
    ];
  });
}

function textOf(action: Action, site: Site): string {
  if (action.kind === 'mcp') return `${action.server} ${action.tool}`;
  if (action.kind !== 'run')
    return `${resolvePath('/', action.path)} ${site.files.realPath(action.path)}`;

  const { program, args } = commandOf(action.words);
  return [program, ...args, ...readingsOf(program, args).flatMap(namesIn)].join(' ');
}

function namesIn({ words, options }: Reading): string[] {
  const flags = options.flatMap(({ name, value }) =>
    value && value !== 'true' ? [name, value] : name,
  );
  return [...words.map(({ text }) => text), ...flags.filter((name) => name !== SEPARATOR)];
}
