/** Names separated by white space. The guard's tables use these, as they cost nothing to load. */
export type Names = string;

export function namesIn(names: Names | undefined): string[] {
  return names?.trim().split(/\s+/) ?? [];
}

const SETS = new Map<Names, Set<string>>();

export function isAmong(name: string, names: Names | undefined): boolean {
  if (!names) return false;
  const set = SETS.get(names) ?? new Set(namesIn(names));
  SETS.set(names, set);
  return set.has(name);
}

/** Each key lists the names that share its row. The first is the usual one. */
export type NameTable<Row> = Record<Names, Row>;

const INDEXES = new WeakMap<object, Map<string, Names>>();

/** The first key that lists this name. */
export function keyOf(table: NameTable<unknown> | undefined, name: string): Names | undefined {
  if (!table) return undefined;
  let index = INDEXES.get(table);
  if (!index) {
    index = new Map();
    for (const key of Object.keys(table).reverse()) {
      for (const listed of namesIn(key)) index.set(listed, key);
    }
    INDEXES.set(table, index);
  }
  return index.get(name);
}

export function rowOf<Row>(table: NameTable<Row> | undefined, name: string): Row | undefined {
  const key = keyOf(table, name);
  return key === undefined ? undefined : table?.[key];
}
