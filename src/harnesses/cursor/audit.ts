import { itemsOf, valueAt } from '../../files/documents/value.js';
import { blanketAllow, ignoredKeys } from '../common/audit/keys.js';
import {
  deadAmong,
  strayHooks,
  type Audit,
  type AuditContext,
  type Flaw,
  type Switch,
} from '../common/audit/model.js';
import { signatureIn } from '../common/hooks/identity.js';
import { ignoredPaths, uncoveredPaths } from '../common/rules/ignore-file.js';
import { listedAtAnyDepth } from '../common/rules/permission-lists.js';
import { restrictionsAmong, type NativeRule } from '../common/rules/reading.js';
import { EDITOR_PLACEHOLDERS } from '../common/servers/usual.js';
import type { HarnessFiles } from '../config-file.js';
import { CLI_JSON, HOOKS, IGNORE_FILE, MCP_JSON, PERMISSIONS } from './files.js';

const ANY_COMMAND = /^(?:Shell\(\*\*?(?::\*)?\)|\*)$/;
const ANY_TOOL = /^(?:Mcp\(\*(?::\*)?\)|\*:\*)$/;

const LINKED_HOOKS: Switch = {
  at: { file: HOOKS },
  message: `The CLI is reported to run no hooks when ${HOOKS}, or its folder, is a link.`,
  repair: 'Replace the link with the file or folder itself.',
  stopsGuard: true,
};

export const audit: Audit = {
  deadRules(context) {
    const { files, rules } = context;
    return [
      ...deadAmong(restrictionsAmong(rules), context),
      ...ignoredKeys(
        files,
        CLI_JSON,
        [['permissions', 'ask']],
        'Cursor can only deny or allow. Move the rules to `deny`, or keep the calls out of `allow`.',
      ),
      ...ignoredKeys(
        files,
        PERMISSIONS,
        [['deny'], ['permissions', 'deny'], ['terminalDenylist'], ['mcpDenylist']],
        `This file only skips approvals. Deny in ${CLI_JSON} for the CLI, and in a hook for the editor.`,
      ),
      ...blockHints(files),
      ...unversionedHooks(context),
    ];
  },

  overrides: ({ files }) => uncoveredPaths(files, IGNORE_FILE),
  otherDenies: (files) => ignoredPaths(files, IGNORE_FILE),
  lostServers: ({ files }) =>
    valueAt(files.value(MCP_JSON), ['mcpServers']) === undefined
      ? ignoredKeys(files, MCP_JSON, [['servers']], 'Write `mcpServers`.')
      : [],

  switches: ({ files, rules, isLinked }) => [
    ...rules.filter(({ effect }) => effect === 'allow').flatMap(blanketAllows),
    ...(files.exists(HOOKS) && isLinked(HOOKS) ? [LINKED_HOOKS] : []),
  ],

  subagents: { path: '.cursor/agents/*.md', keys: { readOnly: 'readonly' } },
  atAnyDepth: listedAtAnyDepth,

  strays: [
    strayHooks('.cursor/hook.json', HOOKS),
    strayHooks('.cursor/hooks/hooks.json', HOOKS),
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

/** Beside a hook of checkrein's, the key is a matter of drift. */
function unversionedHooks({ files, hooks }: AuditContext): Flaw[] {
  const isTheTeams = hooks.length > 0 && hooks.every(({ item }) => !signatureIn(item));
  if (!isTheTeams || valueAt(files.value(HOOKS), ['version']) !== undefined) return [];
  const message = 'A hooks file with no `version` is not loaded, so none of these hooks runs.';
  return [{ at: { file: HOOKS }, message, repair: 'Add `"version": 1`.', since: '1.1.0' }];
}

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

function blanketAllows(rule: NativeRule): Switch[] {
  if (ANY_COMMAND.test(rule.spelling)) return [blanketAllow(rule)];
  return ANY_TOOL.test(rule.spelling) ? [blanketAllow(rule, 'any MCP tool')] : [];
}
