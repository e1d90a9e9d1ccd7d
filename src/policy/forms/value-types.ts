import * as z from 'zod/mini';
import { isTable, type Table, type Value } from '../../files/documents/value.js';
import { listedNames } from '../../lib/text/wording.js';
import { HARNESS_NAMES, type HarnessId } from '../../model/harness-ids.js';
import type { ValueType } from './fields.js';

export function valueType<Type>(schema: z.ZodMiniType<Type>, expects: string): ValueType<Type> {
  return { schema, expects };
}

export function filledList<Type>(item: z.ZodMiniType<Type>): z.ZodMiniType<Type[]> {
  return z.array(item).check(z.minLength(1));
}

export function oneOf<const Name extends string>(names: readonly Name[]): ValueType<Name> {
  return valueType(z.enum(names), listedNames(names, 'or'));
}

export const STRING = valueType(z.string(), 'a string');
export const STRINGS = valueType(z.array(STRING.schema), 'a list of strings');
export const TEXT = valueType(z.string().check(z.regex(/\S/)), 'a string that is not blank');
export const TEXTS = valueType(z.array(TEXT.schema), 'a list of strings that are not blank');
export const FLAG = valueType(z.boolean(), '`true` or `false`, with no quotes');

export const VARIABLE = valueType(
  z.string().check(z.regex(/^[A-Za-z_]\w*$/)),
  'the name of an environment variable, with no `$`',
);

// Timers overflow past 2^31 milliseconds, and would then fire at once.
export const MILLISECONDS = valueType(
  z.number().check(z.positive(), z.maximum(2 ** 31 - 1)),
  'a number of milliseconds above 0',
);
export const SECONDS = valueType(
  z.number().check(z.positive(), z.maximum(86_400)),
  'a number of seconds above 0, and at most 86400',
);

// The contents of these two are read entry by entry, because zod's records drop `__proto__`.
export const TABLE = valueType(
  z.custom<Table>((value) => isTable(value as Value)),
  'a table',
);
export const TABLES = valueType(z.array(z.unknown()), 'a list of tables, each in double brackets');

export const HARNESS_NAME = valueType(z.enum([...HARNESS_NAMES.keys()]), 'the name of an agent');
export const HARNESS_LIST = valueType(
  filledList(HARNESS_NAME.schema),
  'a list of one or more agents',
);

/** The ids that these names stand for, each once. */
export function harnessIds(names: string[]): HarnessId[] {
  return [...new Set(names.flatMap((name) => HARNESS_NAMES.get(name) ?? []))];
}
