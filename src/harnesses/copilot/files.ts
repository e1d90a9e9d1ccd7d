import { flatHooks } from '../common/hooks/identity.js';
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS, VSCODE_HOOKS } from '../common/shared-files.js';
import { fields, list, mapOf, satisfying, table } from '../common/validation.js';
import type { ConfigFile } from '../config-file.js';

export const SETTINGS = '.github/copilot/settings.json';
const LOCAL_SETTINGS = '.github/copilot/settings.local.json';
export const HOOKS = '.github/hooks/checkrein-hooks.json';
export const SHARED_MCP_JSON = '.mcp.json';
export const OWN_MCP_JSON = '.github/mcp.json';

/** `disableAllHooks` in any one of these stops every hook: it obeys Claude Code's switch too. */
export const SETTINGS_FILES = [SETTINGS, LOCAL_SETTINGS, CLAUDE_SETTINGS, CLAUDE_LOCAL_SETTINGS];

const strictJson = {
  format: 'json',
  rejects: ['bom', 'comment', 'trailing-comma', 'empty'],
  consequence: 'ignores the whole file',
} satisfies Partial<ConfigFile>;

const settings = { ...strictJson, rejects: ['comment'] } satisfies Partial<ConfigFile>;

/** Their faults are Claude Code's to report. */
const claudeSettings = { ...settings, rejects: [], borrowed: true, lenient: true };

/** A malformed entry among good ones costs only itself. */
const validateHooks = fields({
  version: satisfying('`1`', (value) => value === 1),
  hooks: mapOf(list),
});

/** Without `mcpServers`, the whole file is taken for a table of servers. */
const validateMcpJson = fields({ mcpServers: table });

const hookFile = {
  ...strictJson,
  ...flatHooks({ event: 'preToolUse', alias: 'PreToolUse' }),
  validate: validateHooks,
};

export const files: ConfigFile[] = [
  { ...settings, path: SETTINGS },
  { ...settings, path: LOCAL_SETTINGS, personal: true },
  { ...claudeSettings, path: CLAUDE_SETTINGS },
  { ...claudeSettings, path: CLAUDE_LOCAL_SETTINGS, personal: true },
  { ...hookFile, path: HOOKS, initial: { version: 1 } },
  { ...hookFile, path: VSCODE_HOOKS, borrowed: true },
  { ...hookFile, path: '.github/hooks/**/*.json' },
  { ...strictJson, path: SHARED_MCP_JSON, borrowed: true, validate: validateMcpJson },
  { ...strictJson, path: OWN_MCP_JSON, shadowedBy: SHARED_MCP_JSON, validate: validateMcpJson },
];

export function whyHooksAreUnread(prefix: string): string | undefined {
  if (prefix === '') return undefined;
  return 'Copilot CLI loads hooks only from the root of the git repository, and this project is below it.';
}
