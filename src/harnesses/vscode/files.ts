import { pairsOf, type Value } from '../../files/documents/value.js';
import { flatHooks } from '../common/hooks/identity.js';
import { VSCODE_HOOKS } from '../common/shared-files.js';
import type { ConfigFile } from '../config-file.js';

export const MCP_JSON = '.vscode/mcp.json';
export const SETTINGS = '.vscode/settings.json';
export const HOOKS = VSCODE_HOOKS;

export const TERMINAL_SETTING = 'chat.tools.terminal.autoApprove';
export const EDITS_SETTING = 'chat.tools.edits.autoApprove';

const jsonWithComments = {
  format: 'json',
  rejects: [],
  consequence: 'cannot be relied on to apply the file',
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  { ...jsonWithComments, path: SETTINGS, concernsAgent },
  { ...jsonWithComments, path: MCP_JSON },
  { ...jsonWithComments, ...flatHooks(), path: HOOKS },
  {
    ...jsonWithComments,
    ...flatHooks(),
    path: '.github/hooks/*.json',
    borrowed: true,
    lenient: true,
  },
];

function concernsAgent(settings: Value | undefined): boolean {
  return pairsOf(settings).some(([key]) => key.startsWith('chat.tools.'));
}
