import type { ServerDialect } from '../harness.js';
import { ENV_PREFIXED } from '../references.js';
import { usualEntries } from '../server-entry.js';
import { MCP_JSON } from './files.js';

export const servers: ServerDialect = {
  ...usualEntries({
    references: ENV_PREFIXED,
    writes: { stdio: 'stdio', http: 'http', sse: 'sse' },
    reads: { stdio: 'stdio', http: 'http', sse: 'sse' },
    untyped: 'either',
  }),
  tables: () => [{ file: MCP_JSON, path: ['servers'] }],
  alsoReads: [{ file: '.mcp.json', path: ['mcpServers'] }],
  canDisable: false,
};
