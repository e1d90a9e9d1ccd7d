import { findVariable } from '../common/servers/limits.js';
import { BRACED, usualEntries } from '../common/servers/usual.js';
import type { ServerDialect } from '../harness.js';
import { MCP_JSON } from './files.js';

export const WITHHELD_FROM_HEADERS = ['NPM_TOKEN', 'AWS_SECRET_ACCESS_KEY'];

export const servers: ServerDialect = {
  ...usualEntries({
    references: BRACED,
    writes: { stdio: 'stdio', http: 'http', sse: 'sse' },
    reads: { stdio: 'stdio', http: 'http', 'streamable-http': 'http', sse: 'sse' },
    timeoutUnit: 1,
  }),
  tables: () => [{ file: MCP_JSON, path: ['mcpServers'] }],
  looksUpward: true,
  canDisable: false,

  refusal(_name, connection) {
    const used = findVariable(connection, WITHHELD_FROM_HEADERS, 'headers.');
    return (
      used && {
        reason: `Claude Code sends \`${used.variable}\` empty in a header, even when it is set.`,
        repair: `Read \`${used.field}\` from a variable of another name.`,
      }
    );
  },
};
