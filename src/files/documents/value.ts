/** What a document holds, whatever its syntax. Only TOML yields dates and big integers. */
export type Value = null | boolean | number | bigint | string | Date | Value[] | Table;

/** Parsed tables have no prototype, so `__proto__` and `constructor` are ordinary keys. */
export interface Table {
  [key: string]: Value;
}

export type KeyPath = readonly (string | number)[];

export function emptyTable(): Table {
  return Object.create(null) as Table;
}

/** A table of the pairs whose value is defined. */
export function tableOf(pairs: Iterable<readonly [string, Value | undefined]>): Table {
  const table = emptyTable();
  for (const [key, value] of pairs) if (value !== undefined) table[key] = value;
  return table;
}

export function isTable(value: Value | undefined): value is Table {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date)
  );
}

export function valueAt(root: Value | undefined, path: KeyPath): Value | undefined {
  return path.reduce<Value | undefined>(memberOf, root);
}

function memberOf(value: Value | undefined, key: string | number): Value | undefined {
  if (typeof key === 'number') return Array.isArray(value) ? value[key] : undefined;
  return isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** The items of a list, or none when the value is anything else. */
export function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

/** The pairs of a table, or none when the value is anything else. */
export function pairsOf(value: Value | undefined): [string, Value][] {
  return isTable(value) ? Object.entries(value) : [];
}

export function stringsOf(value: Value | undefined): string[] {
  return itemsOf(value).filter((item) => typeof item === 'string');
}

/** The strings of a field that takes one, or a list of them. */
export function oneOrMore(value: Value | undefined): string[] {
  return typeof value === 'string' ? [value] : stringsOf(value);
}

/** What is at a path, provided that it is a string. */
export function stringAt(root: Value | undefined, path: KeyPath): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : undefined;
}

export function cloneValue(value: Value): Value {
  if (Array.isArray(value)) return value.map(cloneValue);
  if (!isTable(value)) return value;
  return tableOf(Object.entries(value).map(([key, item]) => [key, cloneValue(item)]));
}

/** Text that is equal for two values exactly when they are equal, key order aside. */
export function canonical(value: Value | undefined): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (isTable(value)) {
    const keys = Object.keys(value).sort();
    return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(',')}}`;
  }
  if (value instanceof Date) return value.toISOString();
  return String(value);
}

/** Every string at or below a value, with its key path. */
export function stringsIn(value: Value | undefined, path: KeyPath = []): [KeyPath, string][] {
  if (typeof value === 'string') return [[path, value]];
  return [...itemsOf(value).entries(), ...pairsOf(value)].flatMap(([key, item]) =>
    stringsIn(item, [...path, key]),
  );
}
