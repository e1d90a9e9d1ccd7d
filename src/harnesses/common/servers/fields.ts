import { rememberedForPair } from '../../../lib/collections/remembered.js';
import { isTable, tableOf, type Table, type Value } from '../../../files/documents/value.js';
import type { Connection } from '../../../model/policy.js';
import type { ServerDialect, ServerField, ServerReading } from '../../harness.js';

/** A field's name as it is compared: a header's name is the same in any letter case. */
export function fieldKey(name: string): string {
  return name.startsWith('headers.') ? name.toLowerCase() : name;
}

const readTable = rememberedForPair((dialect: ServerDialect, entry: Table) => dialect.read(entry));

/** What a harness makes of an entry. The plan and several checks ask about the same ones. */
export function readingOf(dialect: ServerDialect, entry: Value): ServerReading {
  return isTable(entry) ? readTable(dialect, entry) : dialect.read(entry);
}

export function fieldsOf(dialect: ServerDialect, entry: Value): Map<string, ServerField> {
  return new Map(
    readingOf(dialect, entry)
      .fields()
      .map((field) => [fieldKey(field.name), field]),
  );
}

/** The fields that the source states and this harness has a place for. */
export const statedFields = rememberedForPair(readStated);

function readStated(
  dialect: ServerDialect,
  connection: Connection,
): ReadonlyMap<string, ServerField> {
  const fields = fieldsOf(dialect, dialect.render(connection));
  if (connection.args === undefined) fields.delete('args');
  if (connection.enabled === undefined) fields.delete('enabled');
  const at = fields.get('transport')?.at ?? [];
  return fields.set('transport', { name: 'transport', meaning: connection.transport, at });
}

export function means(field: ServerField | undefined, meaning: string): boolean {
  return field?.meaning === meaning || field?.alsoMeans === meaning;
}

/** Whether the harness, given this entry, reaches the server as the source states it. */
export function serves(dialect: ServerDialect, entry: Value, connection: Connection): boolean {
  const fields = fieldsOf(dialect, entry);
  return [...statedFields(dialect, connection)].every(([key, { meaning }]) =>
    means(fields.get(key), meaning),
  );
}

/** Two entries of one name, as a harness that merges them key by key sees them. */
export function mergeEntries(beneath: Value | undefined, above: Value): Value {
  if (!isTable(beneath) || !isTable(above)) return above;
  const merged: Table = tableOf(Object.entries(beneath));
  for (const [key, value] of Object.entries(above)) merged[key] = mergeEntries(merged[key], value);
  return merged;
}
