import { join } from 'node:path';
import {
  folderFrom,
  userTable,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  const folder = folderFrom(machine, 'COPILOT_HOME', '.copilot');
  return [userTable(join(folder, 'mcp-config.json'), 'mcpServers')];
}
