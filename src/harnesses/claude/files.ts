import { groupedHooks, identifyHook } from '../common/hooks/identity.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS } from '../common/shared-files.js';
import type { ConfigFile } from '../config-file.js';
import { normalSpelling } from './spelling.js';
import { validateMcpJson, validateSettings } from './validate.js';

export const SETTINGS = CLAUDE_SETTINGS;
export const LOCAL_SETTINGS = CLAUDE_LOCAL_SETTINGS;
export const MCP_JSON = '.mcp.json';

const strictJson = {
  format: 'json',
  rejects: ['comment', 'trailing-comma'],
  consequence: 'ignores the whole file',
} satisfies Partial<ConfigFile>;

const settings = {
  ...strictJson,
  ...groupedHooks({ gate: { event: 'PreToolUse', misnomers: ['bash'] } }),
  validate: validateSettings,
};

export const files: ConfigFile[] = [
  {
    ...settings,
    path: SETTINGS,
    identify: (item) =>
      typeof item === 'string' ? normalSpelling(toolAndContent(item)) : identifyHook(item),
  },
  { ...settings, path: LOCAL_SETTINGS, personal: true },
  {
    ...strictJson,
    path: MCP_JSON,
    rejects: [...strictJson.rejects, 'empty'],
    validate: validateMcpJson,
  },
];
