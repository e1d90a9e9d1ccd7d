import type { HookDialect, HookTable } from '../common/hooks/dialect.js';
import { groupedEntry, hookCommand, rootByGit } from '../common/hooks/entries.js';
import { groupedHooks } from '../common/hooks/identity.js';
import { alwaysRead } from '../common/instructions.js';
import { withoutRules } from '../common/rules/none.js';
import { BRACED, usualEntries } from '../common/servers/usual.js';
import { SHARED_SKILLS } from '../common/skills.js';
import { unsupported } from '../common/unsupported.js';
import type { ConfigFile } from '../config-file.js';
import type { Harness, ServerDialect } from '../harness.js';
import { NO_LOCKDOWN } from '../common/protections.js';

const MCP_JSON = '.agents/mcp.json';
const HOOKS = '.agents/hook.json';

const json = {
  format: 'json',
  rejects: [],
  consequence: 'cannot apply the file',
} satisfies Partial<ConfigFile>;

const files: ConfigFile[] = [
  { ...json, path: MCP_JSON },
  { ...json, ...groupedHooks(), path: HOOKS },
];

const rules = withoutRules(unsupported('The Open Agents layout has no file for permission rules.'));

const caveat =
  'No agent is documented to read this file, and its format has no `timeout`. It is kept for tools that adopt it.';

const events = {
  pre_tool_use: { name: 'pre_tool_execution', caveat },
  post_tool_use: { name: 'post_tool_execution', caveat },
  before_finish: { name: 'before_finish', caveat },
  after_save: { name: 'after_save', caveat },
};

const table: HookTable = {
  file: HOOKS,
  path: ['hooks'],
  events: Object.values(events).map(({ name }) => name),
};

const hooks: HookDialect = {
  table,
  events,
  register: (registration) => [
    groupedEntry(table, registration.event, {
      command: hookCommand(registration, rootByGit(registration.prefix)),
    }),
  ],
  tuffFolder: '.agents/hooks',
};

const servers: ServerDialect = {
  ...usualEntries({
    references: BRACED,
    writes: { stdio: 'stdio', http: 'http', sse: 'sse' },
    reads: { stdio: 'stdio', http: 'http', 'streamable-http': 'http', sse: 'sse' },
    untyped: 'http',
  }),
  tables: () => [{ file: MCP_JSON, path: ['mcpServers'] }],
  canDisable: false,
};

export const openAgents: Harness = {
  id: 'open-agents',
  name: 'Open Agents',
  files,
  looksUpward: true,
  rules,
  guard: unsupported('No agent is documented to run its hooks.'),
  lockdown: NO_LOCKDOWN,
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS],
    looksUpward: true,
  },
  instructions: alwaysRead,
  audit: {},
  localSetup: unsupported('It is a layout of files, not a program.'),
  userServers: unsupported('It has no files outside a project.'),
};
