import { posix } from 'node:path';
import { ignoreList, type IgnoreList } from '../../lib/matching/ignore-list.js';
import { shortlist } from '../../lib/matching/shortlist.js';
import { singleQuoted } from '../../lib/text/shell-quote.js';
import { valueAt, type Value } from '../../files/documents/value.js';
import { pathWithin, strictest, type Predictor, type Ruling } from '../common/prediction/model.js';
import {
  innerScript,
  simpleCommands,
  unwrappings,
  type SimpleCommand,
} from '../common/prediction/script.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import { effectiveValue, isRejected, type HarnessFiles } from '../config-file.js';
import { CONFIG } from './files.js';
import { fitsPattern } from './patterns.js';
import {
  DECISIONS,
  isOpenedRulesFile,
  prefixRules,
  profilePaths,
  type PrefixRule,
  type ProfilePath,
} from './reading.js';
import { TOOL_SWITCHES } from './tools.js';

const FORCED_REMOVAL: Ruling = { effect: 'ask', spelling: 'Codex asks before any `rm -f`.' };

export const predict: Predictor = (files, site) => {
  const config = effectiveValue(files, CONFIG);
  const onScript = scriptJudge(files);
  const paths = config === undefined ? [] : profilePaths(files);
  const [hidden, readOnly] = [withAccess(paths, 'deny'), withAccess(paths, 'read')];
  const inProject = (path: string): string =>
    pathWithin(site.root, posix.resolve(site.root, path)) ?? '';

  return {
    command: ({ script }) => onScript(script),
    // Codex has no tool for reading, and uses the shell.
    read: ({ path }) =>
      hidden(inProject(path)) ?? onScript(`cat '${path.replaceAll("'", `'"'"'`)}'`),
    edit: ({ path }) => hidden(inProject(path)) ?? readOnly(inProject(path)),
    mcp: ({ server, tool }) => onTool(config, server, tool),
    // Nor has it one for fetching.
    fetch: ({ url }) => onScript(`curl ${singleQuoted(url)}`),
    tool({ name }) {
      const { path = [], value } = TOOL_SWITCHES[name] ?? {};
      if (value === undefined || valueAt(config, path) !== value) return undefined;
      const spelling = `${path.join('.')} = ${JSON.stringify(value)}`;
      return { effect: 'deny', spelling, at: { file: CONFIG, path } };
    },
  };
};

function scriptJudge(files: HarnessFiles): (script: string) => Ruling | undefined {
  const isBroken = files.all.filter(isOpenedRulesFile).some(isRejected);
  // One bad file takes the rules of the good ones with it.
  const candidates = shortlist(isBroken ? [] : prefixRules(files), ({ words }) =>
    words.flatMap((choices) => (choices.length === 1 ? choices : [])),
  );

  const onWords = (words: string[]): Ruling[] =>
    candidates(words.join(' '))
      .filter((rule) => fitsPattern(rule.words, words))
      .map(rulingOf);
  const onCommand = ([program = '', ...args]: string[]): Ruling[] => {
    const asTyped = onWords([program, ...args]);
    return asTyped.length > 0 ? asTyped : onWords([posix.basename(program), ...args]);
  };

  return (script) => {
    const ruling = strictest(commandsSeen(script).flatMap(onCommand));
    if (ruling) return ruling.effect === 'allow' ? undefined : ruling;
    return removesByForce(script) ? FORCED_REMOVAL : undefined;
  };
}

function rulingOf({ words, effect, reason, at }: PrefixRule): Ruling {
  const spelling = `${DECISIONS[effect]}: ${words.map((choices) => choices.join('|')).join(' ')}`;
  return { effect, spelling, reason, at };
}

function onTool(config: Value | undefined, server: string, tool: string): Ruling | undefined {
  const entry = switchesAt(config, CONFIG, ['mcp_servers', server]);
  const withheld =
    entry.set('enabled', false) ??
    entry.barring('disabled_tools', tool) ??
    entry.limiting('enabled_tools', tool);
  if (withheld) return withheld;

  const own = ['tools', tool, 'approval_mode'];
  const keys = entry.value(...own) === undefined ? ['default_tools_approval_mode'] : own;
  if (entry.value(...keys) !== 'prompt') return undefined;
  return { effect: 'ask', spelling: `${keys.join('.')}: prompt`, at: entry.place(...keys) };
}

/** The paths of the selected profile itself. A patch to a `read` path prompts. */
function withAccess(paths: ProfilePath[], access: 'deny' | 'read'): IgnoreList<Ruling> {
  const effect = access === 'deny' ? 'deny' : 'ask';
  return ignoreList<Ruling>(
    paths
      .filter((path) => path.access === access && !path.isInherited)
      .map(({ glob, at }) => ({
        pattern: `/${glob}`,
        ruling: { effect, spelling: `${glob}: ${access}`, at },
      })),
  );
}

const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\[^"\\$`\n])*"/g;
const OPERATORS = /&&|\|\||\\\n|[;|]/g;
const NOT_PLAIN = /[$`"'\\<>()&{}[\]*?~^#]/;
const KEYWORD = /(?:^|;|\n)[ \t]*(?:!|if|for|while|until|case|time|function)\s/;

const MAX_NESTING = 8;

/**
 * The word lists that rules are compared with. Codex splits only a script of plain words and the
 * operators between them. Any other reaches the rules whole, as an argument of the shell.
 */
function commandsSeen(script: string): string[][] {
  const skeleton = script.replace(QUOTED, 'x').replace(OPERATORS, ';');
  const commands = simpleCommands(script);
  const hasAssignment = ({ node }: SimpleCommand): boolean => node.prefix.length > 0;

  const isPlain =
    !NOT_PLAIN.test(skeleton) && !KEYWORD.test(skeleton) && !commands.some(hasAssignment);
  return isPlain ? commands.map(({ words }) => words) : [['/bin/bash', '-c', script]];
}

/** Its one built-in prompt looks deeper than its rules do. */
function removesByForce(script: string, depth = 0): boolean {
  return simpleCommands(script).some(({ words }) => {
    const inner = innerScript(words);
    if (inner !== undefined) return depth < MAX_NESTING && removesByForce(inner, depth + 1);

    const [program = '', ...args] = unwrappings(words).at(-1) ?? [];
    const isForce = (arg: string): boolean => arg === '--force' || /^-[a-zA-Z]*f/.test(arg);
    return posix.basename(program) === 'rm' && args.some(isForce);
  });
}
