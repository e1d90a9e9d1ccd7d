import { remembered, rememberedFor } from '../../lib/collections/remembered.js';
import { valueAt, type KeyPath } from '../../files/documents/value.js';
import type { HarnessFiles } from '../../harnesses/config-file.js';
import type { ServerTable } from '../../harnesses/harness.js';
import type { ServerRecord } from '../lock/model.js';
import { pathKey, tokenOf } from '../documents/slot.js';
import type { CompileInput } from './model.js';

/** Equal for two server entries exactly when they are one and the same, links or not. */
export function serverSlot({ workspace }: CompileInput, table: ServerTable, name: string): string {
  return pathKey([workspace.realPath(table.file) ?? table.file, ...table.path, name]);
}

/** The lock's servers, by slot. */
export const recordedServers = rememberedFor(
  (input: CompileInput): ReadonlyMap<string, ServerRecord> => {
    return new Map(
      [...input.lock.files].flatMap(([file, { servers }]) =>
        servers.map((record): [string, ServerRecord] => [
          serverSlot(input, { file, path: record.path.slice(0, -1) }, record.path.at(-1) ?? ''),
          record,
        ]),
      ),
    );
  },
);

/** Tells whether a key still holds what checkrein wrote there. */
export function writtenKeys(
  { lock }: CompileInput,
  files: HarnessFiles,
): (file: string, path: KeyPath) => boolean {
  const keysOf = remembered((file): Map<string, string> => {
    const records = lock.files.get(file)?.entries ?? [];
    const ours = records.filter(({ shape, adopted }) => shape === 'key' && !adopted);
    return new Map(ours.map(({ path, value }) => [pathKey(path), value]));
  });

  return (file, path) => {
    const value = valueAt(files.value(file), path);
    return value !== undefined && keysOf(file).get(pathKey(path)) === tokenOf(value);
  };
}
