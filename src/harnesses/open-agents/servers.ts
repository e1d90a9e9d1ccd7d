import type { ServerDialect } from '../harness.js';
import { BRACED } from '../references.js';
import { usualEntries } from '../server-entry.js';
import { MCP_JSON } from './files.js';

export const servers: ServerDialect = {
  ...usualEntries({
    references: BRACED,
    writes: { stdio: 'stdio', http: 'http', sse: 'sse' },
    reads: { stdio: 'stdio', http: 'http', 'streamable-http': 'http', sse: 'sse' },
    untyped: 'http',
  }),
  tables: () => [{ file: MCP_JSON, path: ['mcpServers'] }],
  canDisable: false,
};
