import type * as z from 'zod/mini';
import { isTable } from '../../files/documents/value.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import { listedNames, shown } from '../../lib/text/wording.js';
import { nearestName } from '../../model/nearest-name.js';
import { refuse, within, type Objection, type SourceSpot } from './spot.js';

/** A type of value. */
export interface ValueType<Type = unknown> {
  schema: z.ZodMiniType<Type>;
  /** Completes "It must be…". */
  expects: string;
}

export interface Field<Type = unknown> extends ValueType<Type> {
  /** For editors, by way of the JSON Schema. */
  description?: string;
  /** The field as a source would spell it. */
  example: string;
  required?: boolean;
  /** A better refusal for a wrong value that people are likely to write. */
  explain?: (value: unknown) => Objection | undefined;
}

/** The keys that a table of a source file may have. */
export interface Form<Fields extends Record<string, Field> = Record<string, Field>> {
  /** What the table is, as in "A rule has no key…". */
  noun: string;
  fields: Fields;
  /** Unknown keys are ignored, where they are otherwise refused. */
  tolerant?: boolean;
  /** A better repair for an unknown key that people are likely to write. */
  misplaced?: (key: string) => string | undefined;
}

export type Values<Fields extends Record<string, Field>> = {
  [Key in keyof Fields]?: z.output<Fields[Key]['schema']>;
};

/**
 * The valid fields of a table, with every other one refused. Validating field by field lets the
 * caller's own checks run beside a wrong field, so that one run lists every mistake.
 */
export function readFields<Fields extends Record<string, Field>>(
  spot: SourceSpot,
  form: Form<Fields>,
): Values<Fields> | undefined {
  const table = spot.value;
  if (!isTable(table)) return refuse(spot, notTable(form));

  const values: Record<string, unknown> = {};
  for (const key of Object.keys(table)) {
    const field = Object.hasOwn(form.fields, key) ? form.fields[key] : undefined;
    if (field) values[key] = readField(spot, key, table[key], field);
    else if (!form.tolerant) refuse(within(spot, key), unknownKey(key, form));
  }

  for (const [key, { example }] of requiredFields(form)) {
    if (mentions(spot, form, key)) continue;
    refuse(spot, { message: `${form.noun} needs \`${key}\`.`, repair: `Add \`${example}\`.` });
  }
  return values as Values<Fields>;
}

const requiredFields = rememberedFor(({ fields }: Form) =>
  Object.entries(fields).filter(([, { required }]) => required),
);

/** Whether the table has the key, or a misspelling of it that is already being refused. */
export function mentions({ value }: SourceSpot, form: Form, key: string): boolean {
  if (!isTable(value)) return false;
  if (Object.hasOwn(value, key)) return true;
  if (form.tolerant) return false;

  const known = Object.keys(form.fields);
  return Object.keys(value).some(
    (written) => !known.includes(written) && nearestName(written, known) === key,
  );
}

function readField(table: SourceSpot, key: string, value: unknown, field: Field): unknown {
  const { data, error } = field.schema.safeParse(value);

  for (const issue of error?.issues ?? []) {
    const culprit = within(table, key, ...issue.path.filter((step) => typeof step !== 'symbol'));
    const refusal =
      issue.code === 'invalid_value' && typeof culprit.value === 'string'
        ? unknownChoice(key, culprit.value, issue.values.map(String))
        : wrongType(key, field);
    refuse(culprit, field.explain?.(culprit.value) ?? refusal);
  }
  return data;
}

function notTable({ noun, fields }: Form): Objection {
  const example = Object.values(fields)[0]?.example;
  return { message: `${noun} must be a table.`, repair: `Give it keys, such as \`${example}\`.` };
}

function wrongType(key: string, { expects, example }: Field): Objection {
  return { message: `\`${key}\` must be ${expects}.`, repair: `Write it like \`${example}\`.` };
}

function unknownChoice(key: string, written: string, choices: string[]): Objection {
  const nearest = nearestName(written, choices);
  return {
    message: `${shown(written, 'This')} is not a known value of \`${key}\`.`,
    repair: nearest ? `Did you mean \`${nearest}\`?` : `Use ${listedNames(choices, 'or')}.`,
  };
}

function unknownKey(key: string, { noun, fields, misplaced }: Form): Objection {
  const known = Object.keys(fields);
  const nearest = nearestName(key, known);
  const advice = nearest
    ? `Did you mean \`${nearest}\`?`
    : `Remove it. The known keys are ${listedNames(known, 'and')}.`;
  return {
    message: `${noun} has no key ${shown(key, 'of this name')}.`,
    repair: misplaced?.(key) ?? advice,
  };
}
