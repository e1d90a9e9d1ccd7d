import { groupBy } from '../../lib/collections/group-by.js';
import {
  cloneValue,
  emptyTable,
  isTable,
  itemsOf,
  tableOf,
  valueAt,
  type KeyPath,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import { fieldKey, fieldsOf } from '../../harnesses/common/servers/fields.js';
import type { ServerDialect } from '../../harnesses/harness.js';
import type { Connection } from '../../model/policy.js';
import { pathKey } from './slot.js';

const LOCAL_FIELDS = /^(?:command|args|env\..*)$/s;
const REMOTE_FIELDS = /^(?:url|headers\..*)$/s;

/**
 * The entry with these fields respelt as the source states them, or taken out where it states
 * none. Every other key stays as it is.
 */
export function repairEntry(
  dialect: ServerDialect,
  entry: Table,
  source: Connection,
  keys: string[],
): Table {
  const current = fieldsOf(dialect, entry);
  // OpenCode keeps the command and its arguments in one list, so a new command takes them along.
  const args =
    source.args ?? (keys.includes('args') ? undefined : dialect.read(entry).connection?.args);
  const model = dialect.render({
    ...source,
    args: source.transport === 'stdio' ? args : undefined,
  });
  const wanted = fieldsOf(dialect, model);

  const otherFamily = source.transport === 'stdio' ? REMOTE_FIELDS : LOCAL_FIELDS;
  const foreign = keys.includes('transport')
    ? [...current.keys()].filter((key) => otherFamily.test(key))
    : [];
  const pathsIn = (fields: typeof current, names: string[]): KeyPath[] =>
    names.flatMap((name) => fields.get(fieldKey(name))?.at ?? []);

  const written = pathsIn(wanted, keys);
  const writtenKeys = new Set(written.map(pathKey));
  const isOverwritten = (path: KeyPath): boolean =>
    typeof path.at(-1) === 'string' && writtenKeys.has(pathKey(path));
  const removed = pathsIn(current, [...keys, ...foreign]).filter((path) => !isOverwritten(path));

  const repaired = without(entry, removed);
  for (const path of written) put(repaired, path, cloneValue(valueAt(model, path) ?? null));
  for (const key of new Set(removed.filter((path) => path.length > 1).map(([first]) => first))) {
    if (key !== undefined && Object.keys(repaired[key] ?? {}).length === 0) delete repaired[key];
  }
  return repaired;
}

/** A field is spelt at a key of the entry, or one level below it. */
function without(entry: Table, paths: KeyPath[]): Table {
  const byKey = groupBy(paths, ([first]) => first);
  return tableOf(
    Object.entries(entry).map(([key, value]): [string, Value | undefined] => {
      const below = new Set(byKey.get(key)?.map(([, second]) => second));
      if (below.has(undefined)) return [key, undefined];
      if (Array.isArray(value)) return [key, value.filter((_item, index) => !below.has(index))];
      if (!isTable(value)) return [key, value];
      return [key, tableOf(Object.entries(value).filter(([name]) => !below.has(name)))];
    }),
  );
}

function put(entry: Table, [key = '', inner]: KeyPath, value: Value): void {
  const holder = entry[key];
  if (inner === undefined) entry[key] = value;
  else if (typeof inner === 'number') entry[key] = [...itemsOf(holder), value];
  else
    entry[key] = Object.assign(isTable(holder) ? holder : emptyTable(), tableOf([[inner, value]]));
}
