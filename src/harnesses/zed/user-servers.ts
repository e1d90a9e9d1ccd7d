import { join } from 'node:path';
import { isTable, type Value } from '../../files/documents/value.js';
import {
  userTable,
  windowsAppData,
  xdgConfig,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  return [
    { ...userTable(join(configFolder(machine), 'settings.json'), 'context_servers'), modernise },
  ];
}

function configFolder(machine: Machine): string {
  if (machine.platform === 'win32') return join(windowsAppData(machine), 'Zed');
  if (machine.platform === 'darwin') return join(machine.home, '.config/zed');
  return join(xdgConfig(machine), 'zed');
}

/** `command` was once a table of `path`, `args` and `env`. */
function modernise(entry: Value): Value {
  if (!isTable(entry) || !isTable(entry.command)) return entry;
  return { ...entry, ...entry.command, command: entry.command.path ?? null };
}
