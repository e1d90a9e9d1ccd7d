import { GROUPED_HOOKS } from '../common/hooks/identity.js';
import type { ConfigFile } from '../config-file.js';
import { validateConfig } from './validate.js';

export const CONFIG = '.devin/config.json';
export const HOOKS = '.devin/hooks.v1.json';
export const MCP_CONFIG = '.devin/mcp_config.json';

const json = {
  format: 'json',
  rejects: [],
  consequence: 'cannot apply the file',
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  { ...json, path: CONFIG, validate: validateConfig },
  { ...json, path: '.devin/config.local.json', personal: true },
  { ...json, ...GROUPED_HOOKS, path: HOOKS },
  { ...json, path: MCP_CONFIG },
  { ...json, path: '.devin/mcp_config.local.json', personal: true },
];
