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
} from '../documents/value.js';
import type { ServerDialect } from '../harnesses/harness.js';
import { fieldKey, fieldsOf } from '../harnesses/server-fields.js';
import type { Connection } from '../policy/model.js';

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
  const isOverwritten = (path: KeyPath): boolean =>
    typeof path.at(-1) === 'string' &&
    written.some((other) => other.join('\0') === path.join('\0'));
  const removed = pathsIn(current, [...keys, ...foreign]).filter((path) => !isOverwritten(path));

  const repaired = without(entry, removed);
  for (const path of written) put(repaired, path, cloneValue(valueAt(model, path) ?? null));
  for (const [key] of removed.filter((path) => path.length > 1)) {
    if (key !== undefined && Object.keys(repaired[key] ?? {}).length === 0) delete repaired[key];
  }
  return repaired;
}

/** A field is spelt at a key of the entry, or one level below it. */
function without(entry: Table, paths: KeyPath[]): Table {
  return tableOf(
    Object.entries(entry).map(([key, value]): [string, Value | undefined] => {
      const below = paths.filter(([first]) => first === key).map(([, second]) => second);
      if (below.includes(undefined)) return [key, undefined];
      if (Array.isArray(value))
        return [key, value.filter((_item, index) => !below.includes(index))];
      if (!isTable(value)) return [key, value];
      return [key, tableOf(Object.entries(value).filter(([name]) => !below.includes(name)))];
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
