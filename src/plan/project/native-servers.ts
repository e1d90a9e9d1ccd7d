import { rememberedForPair } from '../../lib/collections/remembered.js';
import type { Setup } from '../compile/model.js';
import type { Place } from '../../files/documents/model.js';
import { pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import { mergeEntries, readingOf } from '../../harnesses/common/servers/fields.js';
import type { HarnessFiles } from '../../harnesses/config-file.js';
import type { ServerDialect, ServerReading, ServerTable } from '../../harnesses/harness.js';

/** A server as one harness finds it in the project's files. */
export interface NativeServer {
  name: string;
  /** The last table to name it. */
  table: ServerTable;
  /** With what earlier tables say merged in, where the harness does that. */
  entry: Value;
  /** That earlier part alone. */
  beneath?: Value;
  readonly reading: ServerReading;
  at: Place;
}

export function nativeServers({
  harness,
  files,
}: Pick<Setup, 'harness' | 'files'>): NativeServer[] {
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
          // Most callers want only the names.
          get reading() {
            return readingOf(dialect, entry);
          },
        });
      }
    }
    return [...servers.values()];
  },
);
