import {
  itemsOf,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import type { HarnessFiles } from '../../config-file.js';
import { keyName } from '../validation.js';
import type { Flaw } from './model.js';

/** Settings that a harness accepts, and that have no effect where they stand. */
export interface VoidSettings {
  paths: KeyPath[];
  /** To follow a setting's name: why, and what then happens. */
  why: string;
  repair: string;
}

export function voidSettings(files: HarnessFiles, file: string, kinds: VoidSettings[]): Flaw[] {
  return kinds.flatMap(({ paths, why, repair }) =>
    paths
      .filter((path) => saysSomething(valueAt(files.value(file), path)))
      .map((path): Flaw => ({
        at: { file, path },
        message: `${keyName(path)} ${why}.`,
        repair,
        since: '1.1.0',
      })),
  );
}

function saysSomething(value: Value | undefined): boolean {
  if (typeof value !== 'object') return Boolean(value);
  return itemsOf(value).length + pairsOf(value).length > 0;
}

const REFERENCE =
  /\$\{(?:env:)?[A-Za-z_]\w*\}|(?<![^\s=:])\$(?:[A-Z]+(?:_[A-Z\d]+)+|HOME|PATH|PWD)\b/;

/** The variables in the strings at and below `path`, where the harness expands none. */
export function literalReferences(
  files: HarnessFiles,
  file: string,
  path: KeyPath,
  repair: (variable: string) => string,
): Flaw[] {
  const value = valueAt(files.value(file), path);
  if (typeof value !== 'string') {
    return [...itemsOf(value).entries(), ...pairsOf(value)].flatMap(([key]) =>
      literalReferences(files, file, [...path, key], repair),
    );
  }
  const [written] = REFERENCE.exec(value) ?? [];
  if (written === undefined) return [];
  const message = `\`${written}\` is not expanded here, so ${keyName(path)} holds that literal text.`;
  return [{ at: { file, path }, message, repair: repair(written.replace(/[${}]|env:/g, '')) }];
}
