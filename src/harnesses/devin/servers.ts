import { join } from 'node:path';
import { isTable, type Value } from '../../files/documents/value.js';
import { userTable, windowsAppData, type Machine, type UserTable } from '../common/machine.js';
import { ENV_PREFIXED, usualEntries } from '../common/servers/usual.js';
import type { ServerDialect } from '../harness.js';
import { CONFIG, LOCAL_CONFIG, MCP_CONFIG } from './files.js';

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

export function userServers(machine: Machine): UserTable[] {
  const { home, project, platform } = machine;
  const folder = join(
    platform === 'win32' ? windowsAppData(machine) : join(home, '.config'),
    'devin',
  );
  const local = (file: string): UserTable => ({
    ...userTable(join(project, file), 'mcpServers'),
    scope: 'local',
  });

  return [
    { ...userTable(join(home, '.codeium/windsurf/mcp_config.json'), 'mcpServers'), modernise },
    userTable(join(folder, 'config.json'), 'mcpServers'),
    { ...userTable(join(folder, 'mcp_config.json'), 'mcpServers'), modernise },
    local(LOCAL_CONFIG),
    local('.devin/mcp_config.local.json'),
  ];
}

/** Windsurf's name for `url`. */
export function modernise(entry: Value): Value {
  return isTable(entry) && entry.serverUrl ? { url: entry.serverUrl, ...entry } : entry;
}
