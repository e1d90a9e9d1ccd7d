import { alwaysRead } from '../common/instructions.js';
import { ENV_PREFIXED, usualEntries } from '../common/servers/usual.js';
import { SHARED_SKILLS } from '../common/skills.js';
import type { Harness, ServerDialect } from '../harness.js';
import { audit } from './audit.js';
import { files, MCP_JSON } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { localSetup, userServers } from './machine.js';
import { rules } from './rules.js';
import { NO_LOCKDOWN } from '../common/protections.js';

const servers: ServerDialect = {
  ...usualEntries({ references: ENV_PREFIXED, writes: { stdio: 'stdio' }, untyped: 'either' }),
  tables: () => [{ file: MCP_JSON, path: ['mcpServers'] }],
  canDisable: false,
};

export const cursor: Harness = {
  id: 'cursor',
  name: 'Cursor',
  files,
  looksUpward: true,
  rules,
  guard,
  localSetup,
  lockdown: NO_LOCKDOWN,
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS, '.cursor/skills', '.claude/skills', '.codex/skills'],
    nested: true,
    looksUpward: true,
    needs: ['name', 'description'],
  },
  instructions: alwaysRead,
  audit,
  userServers,
};
