import { GROUPED_HOOKS } from '../common/hooks/identity.js';
import type { ConfigFile } from '../config-file.js';

export const MCP_JSON = '.agents/mcp.json';
export const HOOKS = '.agents/hook.json';

const json = {
  format: 'json',
  rejects: [],
  consequence: 'cannot apply the file',
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  { ...json, path: MCP_JSON },
  { ...json, ...GROUPED_HOOKS, path: HOOKS },
];
