import { posix } from 'node:path';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import {
  isTable,
  itemsOf,
  stringsOf,
  valueAt,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { effectiveFiles, type HarnessFiles } from '../config-file.js';
import { SETTINGS } from './files.js';

/** The calls that a rule is about. */
export interface Match {
  /** Full names, with `mcpName` folded in: `read_file`, `mcp_db_query`, `mcp_db_*` or `*`. */
  tools: string[];
  commandPrefixes: string[];
  commandRegex?: string;
  argsPattern?: string;
}

/** A rule that Gemini CLI loads. Among those that match a call, the highest priority decides. */
export interface PolicyRule extends Match {
  decision: string;
  /** As written, plus `ADMIN_TIER` for a file that `adminPolicyPaths` names. */
  priority: number;
  /** It holds only in some approval modes, sessions or subagents. */
  conditional: boolean;
  /** The `[[rule]]` as written. Absent for a rule that stands for a key of the settings. */
  table?: Table;
  at: Place;
}

export const SHELL_TOOL = 'run_shell_command';
const ADMIN_TIER = 1000;

/** Every mode but `plan`, whose own denies sit below the project's rules. */
export const ACTING_MODES = ['default', 'autoEdit', 'yolo'];

const ALLOWED_SERVER_PRIORITY = 100;

const SETTINGS_RULES = [
  { key: 'allowed', decision: 'allow', priority: 300 },
  { key: 'confirmationRequired', decision: 'ask_user', priority: 350 },
  { key: 'exclude', decision: 'deny', priority: 400 },
];

export const ruleset = rememberedFor((files: HarnessFiles): PolicyRule[] => {
  const settings = files.value(SETTINGS);
  const fromFiles = effectiveFiles(files).flatMap(({ path: file, document }) => {
    const tier = tierOf(file, settings);
    if (tier === undefined) return [];
    return itemsOf(valueAt(document?.value, ['rule'])).flatMap((table, index) =>
      isTable(table) ? [readRule(table, tier, { file, path: ['rule', index] })] : [],
    );
  });
  return [...fromFiles, ...settingsRules(settings), ...allowedServers(settings)];
});

/** What a policy file adds to its priorities. Undefined when the settings do not name it. */
export function tierOf(file: string, settings: Value | undefined): number | undefined {
  const isNamedIn = (key: string): boolean =>
    stringsOf(valueAt(settings, [key]))
      .map((named) => posix.normalize(named).replace(/\/$/, ''))
      .some((named) => named === file || named === posix.dirname(file));
  if (!file.endsWith('.toml')) return undefined;
  if (isNamedIn('adminPolicyPaths')) return ADMIN_TIER;
  return isNamedIn('policyPaths') ? 0 : undefined;
}

export function readMatch(table: Table): Match {
  const { toolName = [], mcpName, commandPrefix = [], commandRegex, argsPattern } = table;
  const qualified = (tool: string): string =>
    typeof mcpName === 'string' ? `mcp_${mcpName}_${tool}`.replace('mcp_*_*', 'mcp_*') : tool;
  return {
    tools: oneOrMore(toolName).map(qualified),
    commandPrefixes: oneOrMore(commandPrefix),
    commandRegex: typeof commandRegex === 'string' ? commandRegex : undefined,
    argsPattern: typeof argsPattern === 'string' ? argsPattern : undefined,
  };
}

function oneOrMore(value: Value): string[] {
  return typeof value === 'string' ? [value] : stringsOf(value);
}

export function readRule(table: Table, tier: number, at: Place): PolicyRule {
  const { decision, priority, modes } = table;
  const everyMode =
    modes === undefined || ACTING_MODES.every((mode) => stringsOf(modes).includes(mode));
  return {
    ...readMatch(table),
    decision: typeof decision === 'string' ? decision : '',
    priority: tier + (typeof priority === 'number' ? priority : 0),
    conditional:
      !everyMode || ['interactive', 'subagent', 'toolAnnotations'].some((key) => key in table),
    table,
    at,
  };
}

function settingsRules(settings: Value | undefined): PolicyRule[] {
  return SETTINGS_RULES.flatMap(({ key, decision, priority }) =>
    itemsOf(valueAt(settings, ['tools', key])).flatMap((name, index): PolicyRule[] => {
      if (typeof name !== 'string') return [];
      const [, tool = name, prefix] = /^(\w+)\((.*)\)$/s.exec(name) ?? [];
      // Only `tools.allowed` understands a command in brackets.
      if (prefix !== undefined && decision !== 'allow') return [];
      const tools = [tool === 'ShellTool' ? SHELL_TOOL : tool];
      const at = { file: SETTINGS, path: ['tools', key, index] };
      return [
        {
          tools,
          commandPrefixes: prefix ? [prefix] : [],
          decision,
          priority,
          conditional: false,
          at,
        },
      ];
    }),
  );
}

/** `mcp.allowed` chooses the servers that start, and is an allow rule for each of them too. */
function allowedServers(settings: Value | undefined): PolicyRule[] {
  return itemsOf(valueAt(settings, ['mcp', 'allowed'])).flatMap((server, index) => {
    if (typeof server !== 'string') return [];
    return {
      ...readMatch({ mcpName: server, toolName: '*' }),
      decision: 'allow',
      priority: ALLOWED_SERVER_PRIORITY,
      conditional: false,
      at: { file: SETTINGS, path: ['mcp', 'allowed', index] },
    };
  });
}

/** Whether some call could match both. Regular expressions are taken to match anything. */
function mayOverlap(left: Match, right: Match): boolean {
  const sharesTool = left.tools.some((one) =>
    right.tools.some((other) => matchesWildcard(one, other) || matchesWildcard(other, one)),
  );
  if (left.commandPrefixes.length === 0 || right.commandPrefixes.length === 0) return sharesTool;
  return left.commandPrefixes.some((one) =>
    right.commandPrefixes.some(
      (other) => startsWithWords(one, other) || startsWithWords(other, one),
    ),
  );
}

/** Prepares to list the rules that may overlap a match, without trying them all. */
export function overlapIndex(rules: PolicyRule[]): (match: Match) => PolicyRule[] {
  if (rules.length === 0) return () => [];
  const index = prefixIndex(
    rules.flatMap((rule) => headsOf(rule).map((head) => ({ head, rule }))),
    ({ head }) => head,
  );
  return (match) => {
    const related = headsOf(match).flatMap((head) => index.related(head).map(({ rule }) => rule));
    return [...new Set(related)].filter((rule) => mayOverlap(rule, match));
  };
}

function headsOf({ tools, commandPrefixes }: Match): string[] {
  if (commandPrefixes.length > 0)
    return commandPrefixes.map((prefix) => `${SHELL_TOOL} ${prefix} `);
  return tools.map((name) => (name.includes('*') ? literalHead(name) : `${name} `));
}

/** Whether `wide` certainly matches every call that `narrow` does. */
export function takesIn(wide: Match, narrow: Match): boolean {
  if (wide.commandRegex !== undefined || wide.argsPattern !== undefined) return false;
  const hasTool = (tool: string): boolean => wide.tools.some((name) => matchesWildcard(name, tool));
  const hasCommand = (command: string): boolean =>
    wide.commandPrefixes.some((prefix) => startsWithWords(command, prefix));
  return (
    narrow.tools.every(hasTool) &&
    (wide.commandPrefixes.length === 0 ||
      (narrow.commandPrefixes.length > 0 && narrow.commandPrefixes.every(hasCommand)))
  );
}

function startsWithWords(command: string, prefix: string): boolean {
  return command === prefix || command.startsWith(`${prefix} `);
}

/** A rule as a message shows it, such as `run_shell_command: git push`. */
export function spellMatch({ tools, commandPrefixes, commandRegex, argsPattern }: Match): string {
  const detail = commandPrefixes.join(', ') || (commandRegex ?? argsPattern);
  return detail ? `${tools.join(', ')}: ${detail}` : tools.join(', ');
}

/** The denies among the rules that overlap `match`, less those that an allow lifts for all of it. */
export function deniesInForce(match: Match, overlapping: PolicyRule[]): PolicyRule[] {
  const liftedBelow = overlapping
    .filter((rule) => rule.decision === 'allow' && takesIn(rule, match))
    .reduce((highest, { priority }) => Math.max(highest, priority), 0);
  return overlapping.filter(
    ({ decision, priority }) => decision === 'deny' && priority >= liftedBelow,
  );
}
