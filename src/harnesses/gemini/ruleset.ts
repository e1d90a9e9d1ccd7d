import { posix } from 'node:path';
import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import {
  isTable,
  itemsOf,
  oneOrMore,
  stringsOf,
  valueAt,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import type { ListedRule } from '../common/rules/permission-lists.js';
import { rulesInList, type NativeEffect } from '../common/rules/reading.js';
import { effectiveFiles, type HarnessFiles } from '../config-file.js';
import { SETTINGS, SHELL_TOOL } from './files.js';

/** The calls that a rule is about. */
export interface RuleMatch {
  /** Full names, with `mcpName` folded in: `read_file`, `mcp_db_query`, `mcp_db_*` or `*`. */
  tools: string[];
  commandPrefixes: string[];
  commandRegex?: string;
  argsPattern?: string;
}

/** A rule that Gemini CLI loads. Among those that match a call, the highest priority decides. */
export interface PolicyRule extends RuleMatch {
  effect: NativeEffect;
  reason?: string;
  /** As written, plus `ADMIN_TIER` for a file that `adminPolicyPaths` names. */
  priority: number;
  /** It holds only in some approval modes, sessions or subagents. */
  conditional: boolean;
  /** The `[[rule]]` as written. Absent for a rule that stands for a key of the settings. */
  table?: Table;
  at: Place;
}

const ADMIN_TIER = 1000;

/** Every mode but `plan`, whose own denies sit below the project's rules. */
export const ACTING_MODES = ['default', 'autoEdit', 'yolo'];

const ALLOWED_SERVER_PRIORITY = 100;

const SETTINGS_RULES = [
  { key: 'allowed', effect: 'allow', priority: 300 },
  { key: 'confirmationRequired', effect: 'ask', priority: 350 },
  { key: 'exclude', effect: 'deny', priority: 400 },
] as const;

export const DECISIONS = { deny: 'deny', ask: 'ask_user', allow: 'allow' };

/** Every `[[rule]]` of a file, whether or not the settings name that file. */
export const rulesOfFiles = rememberedFor((files: HarnessFiles): Map<string, PolicyRule[]> => {
  const policies = effectiveFiles(files).filter(({ spec }) => spec.format === 'toml');
  return new Map(
    policies.map(({ path: file, document }) => {
      const tier = tierOf(file, files.value(SETTINGS)) ?? 0;
      const rules = itemsOf(valueAt(document?.value, ['rule'])).flatMap((table, index) =>
        isTable(table) ? readRule(table, tier, { file, path: ['rule', index] }) : [],
      );
      return [file, rules];
    }),
  );
});

/** The rules that Gemini CLI loads. */
export const ruleset = rememberedFor((files: HarnessFiles): PolicyRule[] => {
  const fromFiles = [...rulesOfFiles(files)].flatMap(([file, rules]) =>
    tierOf(file, files.value(SETTINGS)) === undefined ? [] : rules,
  );
  return [...fromFiles, ...settingsRules(files), ...allowedServers(files)];
});

/** What a policy file adds to its priorities. Undefined when the settings do not name it. */
export function tierOf(file: string, settings: Value | undefined): number | undefined {
  const isNamedIn = (key: string): boolean =>
    stringsOf(valueAt(settings, [key]))
      .map((named) => posix.normalize(named).replace(/\/$/, ''))
      .some((named) => named === file || named === posix.dirname(file));
  if (isNamedIn('adminPolicyPaths')) return ADMIN_TIER;
  return isNamedIn('policyPaths') ? 0 : undefined;
}

/** A `policyPaths` that leaves the user's folder out stops the user's own rules from loading. */
export function dropsUserPolicies(settings: Value | undefined): boolean {
  const named = stringsOf(valueAt(settings, ['policyPaths']));
  const isUsers = (path: string): boolean =>
    /^(?:~|\$\{?HOME\}?)\/\.gemini\/policies\/?$/.test(path);
  return named.length > 0 && !named.some(isUsers);
}

export function readMatch(table: Table): RuleMatch {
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

function readRule(table: Table, tier: number, at: Place): PolicyRule {
  const { decision, priority, modes, denyMessage } = table;
  const { tools, commandPrefixes, commandRegex, argsPattern } = readMatch(table);
  const everyMode =
    modes === undefined || ACTING_MODES.every((mode) => stringsOf(modes).includes(mode));
  return {
    tools,
    commandPrefixes,
    commandRegex,
    argsPattern,
    effect: (['deny', 'ask'] as const).find((one) => DECISIONS[one] === decision) ?? 'allow',
    reason: typeof denyMessage === 'string' ? denyMessage : undefined,
    priority: tier + (typeof priority === 'number' ? priority : 0),
    conditional:
      !everyMode || ['interactive', 'subagent', 'toolAnnotations'].some((key) => key in table),
    table,
    at,
  };
}

function settingsRules(files: HarnessFiles): PolicyRule[] {
  return SETTINGS_RULES.flatMap(({ key, effect, priority }) =>
    toolList(files, key, effect).flatMap(({ tool, content, at }) => {
      // Only `tools.allowed` understands a command in brackets.
      if (content !== undefined && effect !== 'allow') return [];
      const tools = [tool === 'ShellTool' ? SHELL_TOOL : tool];
      const commandPrefixes = content ? [content] : [];
      return { tools, commandPrefixes, effect, priority, conditional: false, at };
    }),
  );
}

/** One of the lists under `tools` in the settings. */
export function toolList(files: HarnessFiles, key: string, effect: NativeEffect): ListedRule[] {
  const listed = rulesInList(files, { file: SETTINGS, path: ['tools', key] }, effect);
  return listed.map((rule) => ({ ...rule, ...toolAndContent(rule.spelling) }));
}

/** `mcp.allowed` chooses the servers that start, and is an allow rule for each of them too. */
function allowedServers(files: HarnessFiles): PolicyRule[] {
  const listed = rulesInList(files, { file: SETTINGS, path: ['mcp', 'allowed'] }, 'allow');
  return listed.map(({ effect, spelling, at }) => ({
    ...readMatch({ mcpName: spelling, toolName: '*' }),
    effect,
    priority: ALLOWED_SERVER_PRIORITY,
    conditional: false,
    at,
  }));
}

/** A rule as a message shows it, such as `run_shell_command: git push`. */
export function spellMatch({
  tools,
  commandPrefixes,
  commandRegex,
  argsPattern,
}: RuleMatch): string {
  const detail = commandPrefixes.join(', ') || (commandRegex ?? argsPattern);
  return detail ? `${tools.join(', ')}: ${detail}` : tools.join(', ');
}
