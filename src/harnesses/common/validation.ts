import type { Place, Problem } from '../../files/documents/model.js';
import { isTable, type KeyPath, type Value } from '../../files/documents/value.js';

/**
 * What a harness demands of a value. These run on every check, where loading a schema library
 * would cost more than the check itself. No message quotes the value, which may be a secret.
 */
export type ValueShape = (value: Value, at: Place) => Problem[];

export function below(at: Place, ...keys: KeyPath): Place {
  return { file: at.file, path: at.path ? [...at.path, ...keys] : keys };
}

/** A key path as a message shows it, such as `hooks.PreToolUse[0].matcher`. */
export function keyName(path: KeyPath = []): string {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  return `\`${parts.join('').replace(/^\./, '')}\``;
}

function nameOf(at: Place): string {
  return at.path?.length ? keyName(at.path) : 'The top level';
}

function mismatch(at: Place, expected: string): Problem {
  return { at, message: `${nameOf(at)} is not ${expected}.`, repair: `Make it ${expected}.` };
}

export function satisfying(expected: string, test: (value: Value) => boolean): ValueShape {
  return (value, at) => (test(value) ? [] : [mismatch(at, expected)]);
}

export const anything: ValueShape = () => [];
export const text = satisfying('a string', (value) => typeof value === 'string');
export const flag = satisfying('`true` or `false`', (value) => typeof value === 'boolean');
export const table = satisfying('a table of keys', isTable);
export const list = satisfying('a list', Array.isArray);
export const number = satisfying('a number', (value) => typeof value === 'number');

export function wholeNumber(least: number, most = Infinity): ValueShape {
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  return satisfying(`a whole number ${range}`, (value) => {
    const whole = typeof value === 'bigint' || Number.isInteger(value);
    return whole && Number(value) >= least && Number(value) <= most;
  });
}

export function oneOf(...choices: string[]): ValueShape {
  const spelt = choices.map((choice) => `\`${choice}\``).join(', ');
  return satisfying(
    choices.length === 1 ? spelt : `one of ${spelt}`,
    (value) => typeof value === 'string' && choices.includes(value),
  );
}

export function listOf(item: ValueShape): ValueShape {
  return (value, at) => {
    if (!Array.isArray(value)) return list(value, at);
    const problems: Problem[] = [];
    value.forEach((each, index) => addProblems(problems, item, each, at, index));
    return problems;
  };
}

function addProblems(
  problems: Problem[],
  shape: ValueShape,
  value: Value,
  parent: Place,
  key: string | number,
): void {
  if (shape === anything) return;
  for (const problem of shape(value, below(parent, key))) problems.push(problem);
}

export const texts = listOf(text);

/** A table with any keys, whose values all have one shape. */
export function mapOf(item: ValueShape): ValueShape {
  return fields({}, { others: item });
}

interface FieldOptions {
  required?: string[];
  /** For the keys that are not named. By default they may hold anything. */
  others?: ValueShape;
}

export function fields(
  named: Record<string, ValueShape>,
  { required = [], others = anything }: FieldOptions = {},
): ValueShape {
  return (value, at) => {
    if (!isTable(value)) return table(value, at);

    const problems: Problem[] = required
      .filter((key) => !Object.hasOwn(value, key))
      .map((key) => ({
        at,
        message: `${nameOf(at)} has no \`${key}\`.`,
        repair: `Add \`${key}\`.`,
      }));
    for (const key of Object.keys(value)) {
      const shape = (Object.hasOwn(named, key) && named[key]) || others;
      addProblems(problems, shape, value[key] ?? null, at, key);
    }
    return problems;
  };
}

/** The same shape for each of several keys, to spread into `fields`. */
export function each(shape: ValueShape, keys: string[]): Record<string, ValueShape> {
  return Object.fromEntries(keys.map((key) => [key, shape]));
}

/** A key that must not be there at all. */
export function forbidden(reason: string, repair = 'Remove it.'): ValueShape {
  return (_, at) => [{ at, message: `${nameOf(at)} ${reason}.`, repair }];
}

/** `shape`, except for the values that `exempt` picks out. */
export function unless(exempt: (value: Value) => boolean, shape: ValueShape): ValueShape {
  return (value, at) => (exempt(value) ? [] : shape(value, at));
}

export function orNull(shape: ValueShape): ValueShape {
  return unless((value) => value === null, shape);
}

export function allOf(...shapes: ValueShape[]): ValueShape {
  return (value, at) => shapes.flatMap((shape) => shape(value, at));
}

/** A table whose shape depends on what it holds under `key`. */
export function variants(key: string, shapes: Record<string, ValueShape>): ValueShape {
  const tagged = fields({ [key]: oneOf(...Object.keys(shapes)) }, { required: [key] });
  return (value, at) => {
    const tag = isTable(value) ? value[key] : undefined;
    const shape = typeof tag === 'string' && Object.hasOwn(shapes, tag) ? shapes[tag] : undefined;
    return (shape ?? tagged)(value, at);
  };
}
