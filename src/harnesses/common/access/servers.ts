import type { Value } from '../../../files/documents/value.js';
import type { HarnessSetup } from '../../harness.js';
import { nativeServers } from '../servers/tables.js';
import type { ServerAccess } from './model.js';
import { grantsIn, valued, type Layer, type Setting } from './settings.js';

export const WORKING_FOLDER = valued('cwd', 'medium', (folder) => `start in ${folder}`);
export const VARIABLES_FILE = valued('envFile', 'high', (file) => `get every variable of ${file}`);

/** A server's entry, wherever it stands. */
export interface NamedEntry extends Layer {
  name: string;
  value: Value;
}

export function serverLayers(setup: HarnessSetup): NamedEntry[] {
  return nativeServers(setup).map(({ name, entry, at }) => ({ name, value: entry, at }));
}

/** Those of the servers that start. `settings` are the fields that a connection does not have. */
export function startedServers(
  { harness, files }: HarnessSetup,
  settings: Setting[],
  entries = serverLayers({ harness, files }),
): ServerAccess[] {
  const isOff = harness.audit.switchedOff?.(files);
  return entries.flatMap((entry) => {
    const { name, value, at } = entry;
    const { connection } = harness.servers.read(value);
    if (!connection || connection.enabled === false || isOff?.(name)) return [];
    return [{ name, connection, grants: grantsIn([entry], settings), at }];
  });
}
