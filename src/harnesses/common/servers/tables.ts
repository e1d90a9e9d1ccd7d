import { rememberedForPair } from '../../../lib/collections/remembered.js';
import {
  isTable,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import type { HarnessFiles } from '../../config-file.js';
import type { ServerDialect, ServerTable } from '../../harness.js';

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
