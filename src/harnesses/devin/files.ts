import { groupedHooks } from '../common/hooks/identity.js';
import { DEVIN_HOOKS } from '../common/shared-files.js';
import { each, fields, table, texts } from '../common/validation.js';
import type { ConfigFile } from '../config-file.js';

export const CONFIG = '.devin/config.json';
export const LOCAL_CONFIG = '.devin/config.local.json';
export const HOOKS = DEVIN_HOOKS;
export const MCP_CONFIG = '.devin/mcp_config.json';

const validateConfig = fields({
  permissions: fields(each(texts, ['allow', 'ask', 'deny'])),
  mcpServers: table,
});

const json = {
  format: 'json',
  rejects: [],
  consequence: 'cannot apply the file',
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  { ...json, path: CONFIG, validate: validateConfig },
  { ...json, path: LOCAL_CONFIG, personal: true },
  { ...json, ...groupedHooks({ path: [] }), path: HOOKS },
  { ...json, path: MCP_CONFIG },
  { ...json, path: '.devin/mcp_config.local.json', personal: true },
];
