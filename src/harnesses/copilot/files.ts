import type { ConfigFile } from '../config-file.js';

export const SETTINGS = '.github/copilot/settings.json';
export const SHARED_MCP_JSON = '.mcp.json';
export const OWN_MCP_JSON = '.github/mcp.json';

const strictJson = {
  format: 'json',
  rejects: ['bom', 'comment', 'trailing-comma', 'empty'],
  consequence: 'ignores the whole file',
} satisfies Partial<ConfigFile>;

const settings = { ...strictJson, rejects: ['comment'] } satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  { ...settings, path: SETTINGS },
  { ...settings, path: '.github/copilot/settings.local.json', personal: true },
  { ...strictJson, path: '.github/hooks/**/*.json' },
  { ...strictJson, path: SHARED_MCP_JSON, borrowed: true },
  { ...strictJson, path: OWN_MCP_JSON, shadowedBy: SHARED_MCP_JSON },
];
