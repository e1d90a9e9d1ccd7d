import type { ConfigFile } from '../config-file.js';

export const MCP_JSON = '.vscode/mcp.json';
export const SETTINGS = '.vscode/settings.json';

const jsonWithComments = {
  format: 'json',
  rejects: [],
  consequence: 'cannot be relied on to apply the file',
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  { ...jsonWithComments, path: SETTINGS, borrowed: true },
  { ...jsonWithComments, path: MCP_JSON },
];
