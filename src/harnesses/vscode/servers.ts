import { usualEntries } from '../common/servers/entry.js';
import { ENV_PREFIXED } from '../common/servers/references.js';
import type { ServerDialect } from '../harness.js';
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
