import { itemsOf, valueAt } from '../../files/documents/value.js';
import { deadHooks } from '../common/audit/hooks.js';
import { blanketAllows, ignoredKeys } from '../common/audit/keys.js';
import {
  deadRule,
  respelt,
  type Audit,
  type Fault,
  type Flaw,
  type Switch,
} from '../common/audit/model.js';
import { ignoredPaths, uncoveredPaths } from '../common/rules/ignore-file.js';
import { toolAndContent, underscoredMcpSubject } from '../common/rules/native-subject.js';
import { EDITOR_PLACEHOLDERS } from '../common/servers/references.js';
import type { HarnessFiles } from '../config-file.js';
import { CLI_JSON, HOOKS, IGNORE_FILE, MCP_JSON, PERMISSIONS } from './files.js';
import { written } from './written.js';

const TOOL_NAMES = new Map([
  ['bash', 'Shell'],
  ['shell', 'Shell'],
  ['read', 'Read'],
  ['edit', 'Write'],
  ['write', 'Write'],
]);

const HOOK_NAMES = { event: 'preToolUse', tools: new Map([['Bash', 'Shell']]) };

const ANY_COMMAND = /^(?:Shell\(\*\*?(?::\*)?\)|\*)$/;
const ANY_TOOL = /^(?:Mcp\(\*(?::\*)?\)|\*:\*)$/;

const LINKED_HOOKS: Switch = {
  at: { file: HOOKS },
  message: `The CLI is reported to run no hooks when ${HOOKS}, or its folder, is a link.`,
  repair: 'Replace the link with the file or folder itself.',
  stopsGuard: true,
};

export const audit: Audit = {
  deadRules: ({ files }) => [
    ...written(files).flatMap(({ spelling, at }) => deadRule(spelling, at, ruleFault(spelling))),
    ...ignoredKeys(
      CLI_JSON,
      files.value(CLI_JSON),
      [['permissions', 'ask']],
      'Cursor can only deny or allow. Move the rules to `deny`, or keep the calls out of `allow`.',
    ),
    ...ignoredKeys(
      PERMISSIONS,
      files.value(PERMISSIONS),
      [['deny'], ['permissions', 'deny'], ['terminalDenylist'], ['mcpDenylist']],
      `This file only skips approvals. Deny in ${CLI_JSON} for the CLI, and in a hook for the editor.`,
    ),
    ...blockHints(files),
    ...deadHooks(HOOKS, files.value(HOOKS), HOOK_NAMES),
  ],

  overrides: ({ files }) => uncoveredPaths(files, IGNORE_FILE),
  otherDenies: (files) => ignoredPaths(files, IGNORE_FILE),
  lostServers: ({ files }) =>
    valueAt(files.value(MCP_JSON), ['mcpServers']) === undefined
      ? ignoredKeys(MCP_JSON, files.value(MCP_JSON), [['servers']], 'Write `mcpServers`.')
      : [],

  switches: ({ files, isLinked }) => [
    ...blanketAllows(CLI_JSON, files.value(CLI_JSON), ['permissions', 'allow'], classOf),
    ...['terminalAllowlist', 'mcpAllowlist'].flatMap((key) =>
      blanketAllows(PERMISSIONS, files.value(PERMISSIONS), [key], classOf),
    ),
    ...(files.exists(HOOKS) && isLinked(HOOKS) ? [LINKED_HOOKS] : []),
  ],

  strays: [
    {
      path: '.cursor/cli-config.json',
      holds: 'rules',
      repair: `Move its \`permissions\` to ${CLI_JSON}.`,
    },
  ],
  ruleKeys: [
    ['permissions', 'deny'],
    ['hooks', 'preToolUse'],
    ['hooks', 'beforeShellExecution'],
  ],
  placeholders: EDITOR_PLACEHOLDERS,
};

function blockHints(files: HarnessFiles): Flaw[] {
  const path = ['autoRun', 'block_instructions'];
  if (itemsOf(valueAt(files.value(PERMISSIONS), path)).length === 0) return [];
  return [
    {
      at: { file: PERMISSIONS, path },
      message:
        '`block_instructions` are hints for the model that reviews calls, and enforce nothing.',
      repair: `Deny what must never run in ${CLI_JSON} for the CLI, and in a hook for the editor.`,
      harmless: true,
    },
  ];
}

function classOf(rule: string): string | undefined {
  if (ANY_COMMAND.test(rule)) return 'any command';
  return ANY_TOOL.test(rule) ? 'any MCP tool' : undefined;
}

function ruleFault(rule: string): Fault | undefined {
  const mcp = underscoredMcpSubject(rule);
  if (mcp?.kind === 'mcp') {
    return respelt("that is Claude Code's name for the tool", `Mcp(${mcp.server}:${mcp.tool})`);
  }
  const { tool, content = '*' } = toolAndContent(rule);
  const name = TOOL_NAMES.get(tool.toLowerCase()) ?? tool;
  if (name === tool) return undefined;
  const pattern = name === 'Shell' ? content.replace(/:\*$/, ' *').replace(' ', ':') : content;
  return respelt(`no permission is named \`${tool}\``, `${name}(${pattern})`);
}
