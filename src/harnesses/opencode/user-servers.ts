import { join } from 'node:path';
import {
  userTable,
  xdgConfig,
  type Machine,
  type UserTable,
} from '../common/servers/user-tables.js';

export function userServers(machine: Machine): UserTable[] {
  const { OPENCODE_CONFIG: extraFile, OPENCODE_CONFIG_DIR: extraFolder } = machine.env;
  const folder = join(xdgConfig(machine), 'opencode');
  const configsIn = (place: string): string[] =>
    ['opencode.json', 'opencode.jsonc'].map((name) => join(place, name));

  return [
    join(folder, 'config.json'),
    ...configsIn(folder),
    ...(extraFile ? [extraFile] : []),
    ...(extraFolder ? configsIn(extraFolder) : []),
  ].map((file) => userTable(file, 'mcp'));
}
