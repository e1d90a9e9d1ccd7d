import type { ServerDialect } from '../harness.js';
import { ENV_PREFIXED } from '../references.js';
import { usualEntries } from '../server-entry.js';
import { MCP_JSON } from './files.js';

export const servers: ServerDialect = {
  ...usualEntries({ references: ENV_PREFIXED, writes: { stdio: 'stdio' }, untyped: 'either' }),
  tables: () => [{ file: MCP_JSON, path: ['mcpServers'] }],
  canDisable: false,
};
