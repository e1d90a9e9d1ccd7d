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

export function keyOf(table: NameTable<unknown> | undefined, name: string): Names | undefined {
  return Object.keys(table ?? {}).find((key) => key.includes(name) && isAmong(name, key));
}

export function rowOf<Row>(table: NameTable<Row> | undefined, name: string): Row | undefined {
  const key = keyOf(table, name);
  return key === undefined ? undefined : table?.[key];
}
