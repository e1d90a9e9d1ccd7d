import type { ConfigFile } from '../config-file.js';
import { validateHooks, validateMcpJson } from './validate.js';

export const SETTINGS = '.github/copilot/settings.json';
export const LOCAL_SETTINGS = '.github/copilot/settings.local.json';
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
  { ...settings, path: LOCAL_SETTINGS, personal: true },
  { ...strictJson, path: '.github/hooks/**/*.json', validate: validateHooks },
  { ...strictJson, path: SHARED_MCP_JSON, borrowed: true, validate: validateMcpJson },
  { ...strictJson, path: OWN_MCP_JSON, shadowedBy: SHARED_MCP_JSON, validate: validateMcpJson },
];
