import { flatHooks } from '../common/hooks/identity.js';
import { fixedAuxiliaries, type ConfigFile } from '../config-file.js';
import { validateCli, validateHooks, validateMcpJson } from './validate.js';

export const CLI_JSON = '.cursor/cli.json';
export const MCP_JSON = '.cursor/mcp.json';
export const IGNORE_FILE = '.cursorignore';
export const HOOKS = '.cursor/hooks.json';
export const PERMISSIONS = '.cursor/permissions.json';

// Cursor's documentation does not say which quirks it reads past, so none is held against a file.
const json = { format: 'json', rejects: [] } satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  {
    ...json,
    path: CLI_JSON,
    validate: validateCli,
    consequence: 'does not start its CLI',
    initial: { permissions: { allow: [] } },
    auxiliaries: fixedAuxiliaries(
      ['permissions', 'allow'],
      (list) => Array.isArray(list) && list.length === 0,
    ),
  },
  { ...json, path: PERMISSIONS, consequence: 'ignores the whole file' },
  { ...json, path: MCP_JSON, validate: validateMcpJson, consequence: 'ignores the whole file' },
  {
    ...json,
    path: HOOKS,
    ...flatHooks({ event: 'preToolUse', misnomers: ['Bash'] }),
    validate: validateHooks,
    auxiliaries: fixedAuxiliaries(['version'], (version) => version === 1),
    consequence: 'ignores the whole file',
  },
  { path: IGNORE_FILE, format: 'lines', rejects: [], consequence: 'ignores it', borrowed: true },
];
