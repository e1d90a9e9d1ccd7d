import { join } from 'node:path';
import {
  folderFrom,
  userTable,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  return [
    userTable(join(folderFrom(machine, 'CODEX_HOME', '.codex'), 'config.toml'), 'mcp_servers'),
  ];
}
