import { join } from 'node:path';
import { userTable, type Machine, type UserTable } from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  return [userTable(join(machine.home, '.cursor/mcp.json'), 'mcpServers')];
}
