import { posix } from 'node:path';
import { shortlist } from '../../lib/matching/shortlist.js';
import { pairsOf, valueAt } from '../../files/documents/value.js';
import type { PathKind } from '../../model/subject.js';
import {
  pathWithin,
  strictest,
  type PlainCall,
  type PredictionSite,
  type Predictor,
  type Ruling,
} from '../common/prediction/model.js';
import { simpleCommands, type SimpleCommand } from '../common/prediction/script.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import type { HarnessFiles } from '../config-file.js';
import { CONFIGS } from './files.js';
import { matches } from './patterns.js';
import { mergedRules, ruleset, type PermissionRule } from './ruleset.js';
import { BUILT_IN_TOOLS, mcpName } from './spelling.js';

type Evaluate = (tool: string, text: string) => Ruling | undefined;

/** The agent that a session starts with. Its own permissions come last, and so win. */
const DEFAULT_AGENT = 'build';

/** The programs whose operands are checked for lying outside the project. */
const FILE_PROGRAMS = ['cat', 'cd', 'chmod', 'chown', 'cp', 'mkdir', 'mv', 'rm', 'touch'];

export const predict: Predictor = (files, site) => {
  const evaluate = evaluator([...ruleset(files), ...defaultAgentRules(files)], site);
  // Outside a repository, paths are taken from the root of the file system.
  const worktree = site.gitRoot ?? '/';

  const ifOutside = (path: string): Ruling | undefined =>
    pathWithin(site.gitRoot ?? site.root, path) === undefined
      ? evaluate('external_directory', `${posix.dirname(path)}/*`)
      : undefined;

  const onCommand = (command: SimpleCommand): (Ruling | undefined)[] => {
    const [program, ...args] = command.words;
    if (program === undefined) return [];

    const outside = (FILE_PROGRAMS.includes(program) ? args : [])
      .filter((arg) => !arg.startsWith('-'))
      .map((arg) =>
        ifOutside(
          posix.resolve(
            site.cwd,
            arg.replace(/^~(?=\/|$)/, () => site.home),
          ),
        ),
      );
    // Its parser gives the closing redirections of a chain to the chain as a whole.
    const text = command.closesChain ? command.bareText : command.text;
    return program === 'cd' ? outside : [...outside, evaluate('bash', text)];
  };

  const onPath = ({ kind, path: given }: PlainCall<PathKind>): Ruling | undefined => {
    const path = posix.resolve(site.root, given);
    return strictest([ifOutside(path), evaluate(kind, posix.relative(worktree, path))]);
  };

  return {
    command: ({ script }) => strictest(simpleCommands(script).flatMap(onCommand)),
    read: onPath,
    edit: onPath,
    fetch: ({ url }) => evaluate(BUILT_IN_TOOLS.web_fetch, url),
    tool: ({ name }) => evaluate(BUILT_IN_TOOLS[name], '*'),
    mcp: ({ server, tool }) =>
      switchedOff(files, server) ?? evaluate(mcpName(`${server}_${tool}`), '*'),
  };
};

function defaultAgentRules(files: HarnessFiles): PermissionRule[] {
  const chosen = CONFIGS.map((file) => valueAt(files.value(file), ['default_agent']));
  const path = ['agent', chosen.findLast((name) => typeof name === 'string') ?? DEFAULT_AGENT];
  return mergedRules(
    CONFIGS.map((file) => ({ file, path, value: valueAt(files.value(file), path) })),
  );
}

/** The last rule that matches decides. An allow is worth naming only when it beats another. */
function evaluator(rules: PermissionRule[], site: PredictionSite): Evaluate {
  const pieces = (pattern: string): string[] => pattern.split(/ \*$|[*?]/);
  const candidates = shortlist(
    rules.map((rule) => ({ rule, pattern: expandHome(rule.pattern, site) })),
    ({ rule, pattern }) => [...pieces(rule.tool), ...pieces(pattern)],
  );

  return (tool, text) => {
    const matching = candidates(tool, text.replaceAll('\\', '/'))
      .filter(({ rule, pattern }) => matches(rule.tool, tool) && matches(pattern, text))
      .map(({ rule }) => rule);
    const last = matching.at(-1);
    if (!last || matching.every(({ effect }) => effect === 'allow')) return undefined;

    const keys = last.at.path?.at(-1) === last.tool ? [last.tool] : [last.tool, last.pattern];
    const spelling = [...keys, last.effect].map((word) => `"${word}"`).join(': ');
    return { effect: last.effect, spelling, at: last.at };
  };
}

function expandHome(text: string, { home }: PredictionSite): string {
  return text.replace(/^(?:~|\$HOME)(?=\/|$)/, () => home);
}

function switchedOff(files: HarnessFiles, server: string): Ruling | undefined {
  const path = ['mcp', server];
  const states = (file: string): boolean =>
    pairsOf(valueAt(files.value(file), path)).some(([key]) => key === 'enabled');
  const file = CONFIGS.findLast(states);
  return file === undefined
    ? undefined
    : switchesAt(files.value(file), file, path).set('enabled', false);
}
