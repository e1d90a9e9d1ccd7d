import { usualEntries } from '../common/servers/entry.js';
import { ENV_PREFIXED } from '../common/servers/references.js';
import type { ServerDialect } from '../harness.js';
import { CONFIG, MCP_CONFIG } from './files.js';

export const servers: ServerDialect = {
  ...usualEntries({
    references: ENV_PREFIXED,
    typeKey: 'transport',
    writes: { http: 'http', sse: 'sse' },
    reads: { stdio: 'stdio', http: 'http', sse: 'sse' },
    untyped: 'http',
    toggle: { key: 'disabled', whenOn: false },
  }),
  // The first is the older layout, which is still read.
  tables: () => [
    { file: CONFIG, path: ['mcpServers'] },
    { file: MCP_CONFIG, path: ['mcpServers'] },
  ],
  // Only other projects describe `disabled`. Leaving the server out is certain to work.
  canDisable: false,
};
