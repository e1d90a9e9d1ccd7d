import { rememberedForPair } from '../../../lib/collections/remembered.js';
import type { Place } from '../../../files/documents/model.js';
import {
  isTable,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import { below } from '../validation.js';
import type { HarnessFiles } from '../../config-file.js';
import type { HarnessSetup, ServerDialect, ServerReading, ServerTable } from '../../harness.js';
import { mergeEntries, readingOf } from './fields.js';

/** A server as one table of a harness's files states it. */
export interface ServerEntry {
  server: string;
  entry: Value;
  file: string;
  path: KeyPath;
}

/** The entries of every table in which the harness looks for servers. */
export const serverEntries = rememberedForPair((dialect: ServerDialect, files: HarnessFiles) =>
  dialect.tables(files).flatMap((table) => entriesIn(files, table)),
);

export function entriesIn(files: HarnessFiles, { file, path }: ServerTable): ServerEntry[] {
  return pairsOf(valueAt(files.value(file), path))
    .filter(([, entry]) => isTable(entry))
    .map(([server, entry]) => ({ server, entry, file, path: [...path, server] }));
}

/** A server as one harness finds it in the project's files. */
export interface NativeServer {
  name: string;
  /** The last table to name it. */
  table: ServerTable;
  /** With what earlier tables say merged in, where the harness does that. */
  entry: Value;
  /** That earlier part alone. */
  beneath?: Value;
  reading: ServerReading;
  at: Place;
}

export function nativeServers({ harness, files }: HarnessSetup): NativeServer[] {
  return serversIn(harness.servers, files);
}

const serversIn = rememberedForPair(
  (dialect: ServerDialect, files: HarnessFiles): NativeServer[] => {
    const servers = new Map<string, NativeServer>();

    for (const table of dialect.tables(files)) {
      for (const [name, stated] of pairsOf(valueAt(files.value(table.file), table.path))) {
        const beneath = dialect.merges ? servers.get(name)?.entry : undefined;
        const entry = mergeEntries(beneath, stated);
        servers.set(name, {
          name,
          table,
          entry,
          beneath,
          at: { file: table.file, path: [...table.path, name] },
          reading: readingOf(dialect, entry),
        });
      }
    }
    return [...servers.values()];
  },
);

/** Where a field of a server is spelt or, when it is only implied, the server's entry. */
export function fieldPlace({ at, reading }: NativeServer, field: string): Place {
  return below(at, ...(reading.fields().find(({ name }) => name === field)?.at[0] ?? []));
}
