import { join } from 'node:path';
import {
  userTable,
  windowsAppData,
  xdgConfig,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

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
