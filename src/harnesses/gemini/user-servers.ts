import { join } from 'node:path';
import {
  folderFrom,
  userTable,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  const home = folderFrom(machine, 'GEMINI_CLI_HOME', '');
  return [userTable(join(home, '.gemini/settings.json'), 'mcpServers')];
}
