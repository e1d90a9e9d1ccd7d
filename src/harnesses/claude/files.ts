import { GROUPED_HOOKS, identifyHook } from '../common/hooks/identity.js';
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS } from '../common/shared-files.js';
import type { ConfigFile } from '../config-file.js';
import { normalise } from './spelling.js';
import { validateMcpJson, validateSettings } from './validate.js';

export const SETTINGS = CLAUDE_SETTINGS;
export const LOCAL_SETTINGS = CLAUDE_LOCAL_SETTINGS;
export const MCP_JSON = '.mcp.json';

const strictJson = {
  format: 'json',
  rejects: ['comment', 'trailing-comma'],
  consequence: 'ignores the whole file',
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  {
    ...strictJson,
    path: SETTINGS,
    validate: validateSettings,
    ...GROUPED_HOOKS,
    identify: (item) => (typeof item === 'string' ? normalise(item) : identifyHook(item)),
  },
  { ...strictJson, path: LOCAL_SETTINGS, personal: true, validate: validateSettings },
  {
    ...strictJson,
    path: MCP_JSON,
    rejects: [...strictJson.rejects, 'empty'],
    validate: validateMcpJson,
  },
];
