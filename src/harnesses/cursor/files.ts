import type { ConfigFile } from '../config-file.js';

export const CLI_JSON = '.cursor/cli.json';
export const MCP_JSON = '.cursor/mcp.json';
export const IGNORE_FILE = '.cursorignore';
export const HOOKS = '.cursor/hooks.json';

// Cursor's documentation does not say which quirks it reads past, so none is held against a file.
const json = { format: 'json', rejects: [] } satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  {
    ...json,
    path: CLI_JSON,
    consequence: 'does not start its CLI',
    initial: { permissions: { allow: [] } },
  },
  { ...json, path: '.cursor/permissions.json', consequence: 'ignores the whole file' },
  { ...json, path: MCP_JSON, consequence: 'ignores the whole file' },
  { ...json, path: HOOKS, consequence: 'ignores the whole file' },
  { path: IGNORE_FILE, format: 'lines', rejects: [], consequence: 'ignores it', borrowed: true },
];
