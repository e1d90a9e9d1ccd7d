import { rememberedFor } from '../../lib/collections/remembered.js';
import { respelt, type RuleFault } from '../common/audit/model.js';
import {
  commandSubject,
  globSubject,
  hostSubject,
  mcpSubject,
  nearPattern,
  starredCommandSubject,
  underscoredMcpSubject,
  type PatternKind,
} from '../common/rules/native-subject.js';
import { listedRules, listMeanings, type ListedRule } from '../common/rules/permission-lists.js';
import {
  nativeRule,
  rulesInList,
  type NativeRule,
  type RuleSense,
} from '../common/rules/reading.js';
import type { HarnessFiles } from '../config-file.js';
import { CLI_JSON, PERMISSIONS } from './files.js';

const TOOL_NAMES = new Map([
  ['bash', 'Shell'],
  ['shell', 'Shell'],
  ['read', 'Read'],
  ['edit', 'Write'],
  ['write', 'Write'],
]);

const PATTERN_TOOLS = new Map<string, PatternKind>([
  ['Shell', 'command'],
  ['Read', 'read'],
  ['Write', 'edit'],
]);

/** The editor's lists, which only skip an approval, with the tool that their items are about. */
const ALLOWLISTS = { terminalAllowlist: 'Shell', mcpAllowlist: 'Mcp' };

/** The rules of the CLI, and then those of the editor. */
export const ruleset = rememberedFor((files: HarnessFiles): ListedRule[] => [
  ...listedRules(files, CLI_JSON, ['deny', 'allow']),
  ...Object.entries(ALLOWLISTS).flatMap(([key, tool]) =>
    rulesInList(files, { file: PERMISSIONS, path: [key] }, 'allow').map((rule) => ({
      ...rule,
      tool,
      content: rule.spelling,
    })),
  ),
]);

export function parse(files: HarnessFiles): NativeRule[] {
  const meaningsOf = (rule: ListedRule): string[] =>
    listMeanings(rule.effect, normalSpelling(rule.spelling));
  return ruleset(files).map((rule) => nativeRule(rule, senseOf, meaningsOf));
}

/** `Shell(git:*)` is `Shell(git)`. */
export function normalSpelling(rule: string): string {
  return rule.replace(/^(Shell\([^\s:]+):\*\)$/, '$1)');
}

/** A `Shell` rule has a colon between a program and the pattern for its arguments. */
export function shellParts(content: string): { program: string; args?: string } | undefined {
  const [, program, args] = /^([^\s:]+)(?::(.*))?$/s.exec(content) ?? [];
  return program === undefined ? undefined : { program, args };
}

function senseOf(rule: ListedRule): RuleSense {
  const { tool, content } = rule;
  const kind = PATTERN_TOOLS.get(tool);
  if (kind === 'command') return shellSense(content);
  if (kind) {
    const subject =
      content === undefined ? undefined : globSubject(kind, content.replace(/^\.\//, ''));
    return { subject, near: nearPattern(kind, content?.replace(/:\*$/, ' *') ?? '*') };
  }
  if (tool === 'WebFetch' && content) return { adoptable: hostSubject(content) };
  if (tool !== 'Mcp' || content === undefined) return { fault: ruleFault(rule) };
  const [server = '', name = ''] = content.split(':');
  return { subject: mcpSubject(server, name) };
}

/** Without a colon, the words are the start of a command. After one, they are all its arguments. */
function shellSense(content = '*'): RuleSense {
  const { program, args } = shellParts(content) ?? {};
  if (args !== undefined) {
    const spaced = `${program} ${args}`;
    return { subject: starredCommandSubject(spaced), near: nearPattern('command', spaced) };
  }
  const words = content.replace(/[ :]\*$/, '');
  return {
    subject: commandSubject(words, false),
    near: nearPattern('command', content.replace(/:\*$/, ' *')),
  };
}

function ruleFault({ spelling, tool, content = '*' }: ListedRule): RuleFault | undefined {
  const mcp = underscoredMcpSubject(spelling);
  if (mcp) {
    return respelt("that is Claude Code's name for the tool", `Mcp(${mcp.server}:${mcp.tool})`);
  }
  const name = TOOL_NAMES.get(tool.toLowerCase()) ?? tool;
  if (name === tool) return undefined;
  const pattern = name === 'Shell' ? content.replace(/:\*$/, ' *').replace(' ', ':') : content;
  return respelt(`no permission is named \`${tool}\``, `${name}(${pattern})`);
}
