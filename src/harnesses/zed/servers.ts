import { join } from 'node:path';
import { isTable, type Value } from '../../files/documents/value.js';
import { referencesIn } from '../../model/template.js';
import {
  userTable,
  windowsAppData,
  xdgConfig,
  type Machine,
  type UserTable,
} from '../common/machine.js';
import { templatesOf } from '../common/servers/limits.js';
import { usualEntries } from '../common/servers/usual.js';
import type { ServerDialect } from '../harness.js';
import { SETTINGS } from './files.js';

export const servers: ServerDialect = {
  ...usualEntries({
    writes: {},
    untyped: 'http',
    timeoutUnit: 1000,
    toggle: { key: 'enabled', whenOn: true },
  }),
  tables: () => [{ file: SETTINGS, path: ['context_servers'] }],
  canDisable: true,

  refusal(_name, connection) {
    if (connection.transport === 'sse') {
      return {
        reason: 'Zed documents no SSE transport.',
        repair: "Use the server's streamable HTTP address, if it has one.",
      };
    }
    const [field] = templatesOf(connection).find(([, text]) => referencesIn(text).length > 0) ?? [];
    if (field === undefined) return undefined;
    return {
      reason: `Zed has no way to refer to a variable, and \`${field}\` uses one.`,
      repair: 'Have each Zed user add the server to their own settings.',
    };
  },
};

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
export function modernise(entry: Value): Value {
  if (!isTable(entry) || !isTable(entry.command)) return entry;
  return { ...entry, ...entry.command, command: entry.command.path ?? null };
}
