import * as z from 'zod/mini';
import { isTable, type Table, type Value } from '../../files/documents/value.js';
import { HARNESS_NAMES, type HarnessId } from '../../model/harness-ids.js';
import { listedNames } from '../../lib/text/wording.js';
import type { ValueType } from './fields.js';

export function kind<Type>(schema: z.ZodMiniType<Type>, expects: string): ValueType<Type> {
  return { schema, expects };
}

export function filledList<Type>(item: z.ZodMiniType<Type>): z.ZodMiniType<Type[]> {
  return z.array(item).check(z.minLength(1));
}

export function oneOf<const Name extends string>(names: readonly Name[]): ValueType<Name> {
  return kind(z.enum(names), listedNames(names, 'or'));
}

export const STRING = kind(z.string(), 'a string');
export const STRINGS = kind(z.array(STRING.schema), 'a list of strings');
export const TEXT = kind(z.string().check(z.regex(/\S/)), 'a string that is not blank');
export const TEXTS = kind(z.array(TEXT.schema), 'a list of strings that are not blank');
export const FLAG = kind(z.boolean(), '`true` or `false`, with no quotes');

export const VARIABLE = kind(
  z.string().check(z.regex(/^[A-Za-z_]\w*$/)),
  'the name of an environment variable, with no `$`',
);

// Timers overflow past 2^31 milliseconds, and would then fire at once.
export const MILLISECONDS = kind(
  z.number().check(z.positive(), z.maximum(2 ** 31 - 1)),
  'a number of milliseconds above 0',
);
export const SECONDS = kind(
  z.number().check(z.positive(), z.maximum(86_400)),
  'a number of seconds above 0, and at most 86400',
);

// The contents of these two are read entry by entry, because zod's records drop `__proto__`.
export const TABLE = kind(
  z.custom<Table>((value) => isTable(value as Value)),
  'a table',
);
export const TABLES = kind(z.array(z.unknown()), 'a list of tables, each in double brackets');

export const HARNESS_NAME = kind(z.enum([...HARNESS_NAMES.keys()]), 'the name of a harness');
export const HARNESS_LIST = kind(
  filledList(HARNESS_NAME.schema),
  'a list of one or more harnesses',
);

/** The ids that these names stand for, each once. */
export function harnessIds(names: string[]): HarnessId[] {
  return [...new Set(names.flatMap((name) => HARNESS_NAMES.get(name) ?? []))];
}
