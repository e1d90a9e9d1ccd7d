import { join } from 'node:path';
import {
  userTable,
  windowsAppData,
  xdgConfig,
  type Machine,
  type UserTable,
} from '../common/machine.js';
import { ENV_PREFIXED, usualEntries } from '../common/servers/usual.js';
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

/** The default profile of each edition. Servers were in `settings.json` before `mcp.json` came. */
export function userServers(machine: Machine): UserTable[] {
  return ['Code', 'Code - Insiders'].flatMap((edition) => {
    const folder = join(applicationData(machine), edition, 'User');
    return [
      userTable(join(folder, 'settings.json'), 'mcp', 'servers'),
      userTable(join(folder, 'mcp.json'), 'servers'),
    ];
  });
}

function applicationData(machine: Machine): string {
  if (machine.platform === 'win32') return windowsAppData(machine);
  if (machine.platform === 'darwin') return join(machine.home, 'Library/Application Support');
  return xdgConfig(machine);
}
