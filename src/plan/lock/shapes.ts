import { isTable, type Table, type Value } from '../../files/documents/value.js';
import { OWNER_KINDS, type Owner } from './model.js';

/** Thrown while a lock is read, for a part that has the wrong shape. */
export class MalformedLock extends Error {}

export function table(value: Value | undefined): Table {
  if (!isTable(value)) throw new MalformedLock();
  return value;
}

export function list(value: Value | undefined = []): Value[] {
  if (!Array.isArray(value)) throw new MalformedLock();
  return value;
}

export function text(value: Value | undefined): string {
  if (typeof value !== 'string') throw new MalformedLock();
  return value;
}

export function optionalText(value: Value | undefined): string | undefined {
  return value === undefined ? undefined : text(value);
}

export function texts(value: Value | undefined): string[] {
  const items = list(value);
  if (!items.every((item) => typeof item === 'string')) throw new MalformedLock();
  return items;
}

/** A server's fields, each with its digest. */
export function digests(value: Value | undefined): Map<string, string> {
  const hashes = table(value);
  const fields = new Map<string, string>();
  for (const name of Object.keys(hashes)) fields.set(name, text(hashes[name]).replace(/^#/, ''));
  return fields;
}

/** Takes `rule no-force-push` apart. */
export function kindAndName(spelt: string): Omit<Owner, 'harness'> {
  const end = spelt.indexOf(' ');
  const stated = end < 0 ? spelt : spelt.slice(0, end);
  const kind = OWNER_KINDS.find((known) => known === stated);
  if (!kind) throw new MalformedLock();
  return { kind, name: spelt.slice(kind.length + 1) };
}
