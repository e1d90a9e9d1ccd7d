import { join } from 'node:path';
import { isTable, type Value } from '../../files/documents/value.js';
import {
  userTable,
  windowsAppData,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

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
    local('.devin/config.local.json'),
    local('.devin/mcp_config.local.json'),
  ];
}

/** Windsurf's name for `url`. */
function modernise(entry: Value): Value {
  return isTable(entry) && entry.serverUrl ? { url: entry.serverUrl, ...entry } : entry;
}
