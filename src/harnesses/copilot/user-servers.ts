import { join } from 'node:path';
import { folderFrom, userTable, type Machine, type UserTable } from '../user-servers.js';

export function userServers(machine: Machine): UserTable[] {
  const folder = folderFrom(machine, 'COPILOT_HOME', '.copilot');
  return [userTable(join(folder, 'mcp-config.json'), 'mcpServers')];
}
