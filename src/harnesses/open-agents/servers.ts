import { usualEntries } from '../common/servers/entry.js';
import { BRACED } from '../common/servers/references.js';
import type { ServerDialect } from '../harness.js';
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
