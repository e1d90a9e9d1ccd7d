import type { Document } from '../../files/documents/model.js';
import {
  canonical,
  cloneValue,
  emptyTable,
  isTable,
  tableOf,
  valueAt,
  type KeyPath,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import type { ConfigFile } from '../../harnesses/config-file.js';
import type { FileRecord } from '../lock/model.js';

/** A file holds something of another type where we need a table or a list. */
export class WrongType extends Error {
  constructor(
    readonly path: KeyPath,
    readonly needed: 'table' | 'list',
  ) {
    super();
  }
}

/** A document's value as it is meant to become. It remembers what it opened, to close it again. */
export interface ValueDraft {
  /** The value as edited so far. Only the draft's own methods may change it. */
  current(): Value;
  set(path: KeyPath, value: Value): void;
  /** Opens the list if need be. */
  setList(path: KeyPath, items: Value[]): void;
  remove(path: KeyPath): void;
  /** Sorts a table's keys by rank. Keys of equal rank keep their order. */
  arrange(path: KeyPath, rankOf: (key: string) => number): void;
  /** Closes what we opened and is empty again. `value` is absent when nothing was edited. */
  finish(): { value?: Value } & Pick<FileRecord, 'opened' | 'expanded'>;
}

/** What a file holds before our first entry. */
export function startingValue({ format, initial }: ConfigFile): Value {
  return format === 'starlark' || format === 'lines' ? [] : cloneValue(initial ?? emptyTable());
}

export function openDraft(
  spec: ConfigFile,
  document: Document | undefined,
  record: FileRecord,
): ValueDraft {
  const original = document?.value === undefined ? startingValue(spec) : document.value;
  const opened = new Map(record.opened.map((path) => [JSON.stringify(path), path]));
  let { expanded } = record;
  let copy: Value | undefined;
  // Other readers share the parsed value, and most runs edit nothing.
  const root = (): Value => (copy ??= cloneValue(original));

  const open = (path: KeyPath): void => {
    opened.set(JSON.stringify(path), path.map(String));
  };

  const tableAt = (path: KeyPath): Table => {
    const found = valueAt(root(), path);
    if (isTable(found)) return found;

    const { shorthand } = spec;
    const isShorthand =
      typeof found === 'string' && canonical([...path]) === canonical([...(shorthand?.path ?? [])]);
    if (path.length === 0 || (found !== undefined && !(shorthand && isShorthand))) {
      throw new WrongType(path, 'table');
    }
    const table = tableOf(shorthand ? [[shorthand.key, found]] : []);
    if (found === undefined) open(path);
    else expanded = true;
    set(path, table);
    return table;
  };

  const set = (path: KeyPath, value: Value): void => {
    tableAt(path.slice(0, -1))[String(path.at(-1))] = value;
  };

  const remove = (path: KeyPath): void => {
    const parent = valueAt(root(), path.slice(0, -1));
    if (isTable(parent)) delete parent[String(path.at(-1))];
  };

  const closeEmpty = (): void => {
    for (const path of [...opened.values()].sort((left, right) => right.length - left.length)) {
      const value = valueAt(root(), path);
      if (isEmpty(value)) remove(path);
    }
    const short = spec.shorthand;
    const table = short && expanded ? valueAt(root(), short.path) : undefined;
    const only =
      isTable(table) && Object.keys(table).length === 1 ? table[short?.key ?? ''] : undefined;
    if (short && typeof only === 'string') {
      set(short.path, only);
      expanded = false;
    }
  };

  return {
    current: () => copy ?? original,
    set,
    remove,

    setList(path, items) {
      const found = valueAt(root(), path);
      if (found !== undefined && !Array.isArray(found)) throw new WrongType(path, 'list');
      if (found === undefined && items.length === 0) return;
      if (found === undefined) open(path);
      if (path.length === 0) copy = items;
      else set(path, items);
    },

    arrange(path, rankOf) {
      const pairs = Object.entries(tableAt(path));
      set(path, tableOf(pairs.sort(([left], [right]) => rankOf(left) - rankOf(right))));
    },

    finish() {
      if (copy !== undefined) closeEmpty();
      const remaining = [...opened.values()].filter(
        (path) => valueAt(copy ?? original, path) !== undefined,
      );
      return { value: copy, opened: remaining, expanded };
    },
  };
}

function isEmpty(value: Value | undefined): boolean {
  return Array.isArray(value)
    ? value.length === 0
    : isTable(value) && Object.keys(value).length === 0;
}
