import { emptyFileRecord, type FileRecord, type Lock, type WholeRecord } from './model.js';
import { writtenLines } from './render-written.js';

export const LOCK_VERSION = 2;

/** Stands for the harness of something that serves none in particular. */
const NO_HARNESS = '-';

/**
 * One record a line, in a fixed order, so that two branches' locks merge like lists. The lists that
 * a new rule adds to end in `null`, so that it never has to give its neighbour a comma.
 */
export function renderLock(lock: Lock): string {
  const shared = lock.shared.map(({ git, ref, path, commit, files }) =>
    JSON.stringify({ git, ref, path, commit, files: sortedObject(Object.entries(files)) }),
  );
  const files = [...lock.files.keys()].sort().map((file) => {
    const record = lock.files.get(file) ?? emptyFileRecord();
    return `${JSON.stringify(file)}: ${fileText(record)}`;
  });
  const { places, written } = writtenLines(lock);
  const members = [
    `"version": ${LOCK_VERSION}`,
    `"release": ${JSON.stringify(lock.release)}`,
    `"shared": ${block('[]', shared.sort(), 1)}`,
    `"files": ${block('{}', files, 1)}`,
    `"places": ${block('{}', [...places, '"end": null'], 1)}`,
    `"written": ${block('[]', [...written, 'null'], 1)}`,
  ];
  return `${block('{}', members, 0)}\n`;
}

function block(brackets: '[]' | '{}', lines: string[], depth: number): string {
  if (lines.length === 0) return brackets;
  const margin = `\n${'  '.repeat(depth)}`;
  return `${brackets[0]}${margin}  ${lines.join(`,${margin}  `)}${margin}${brackets[1]}`;
}

function fileText({ was, opened, refolded, expanded, whole }: FileRecord): string {
  const single = (key: string, value: unknown): string[] =>
    value === undefined ? [] : [`"${key}": ${JSON.stringify(value)}`];
  const list = (key: string, paths: string[][]): string[] => {
    const lines = paths.map((path) => JSON.stringify(path)).sort();
    return lines.length === 0 ? [] : [`"${key}": ${block('[]', lines, 3)}`];
  };
  const members = [
    ...single('was', was),
    ...single('expanded', expanded || undefined),
    ...list('refolded', refolded),
    ...list('opened', opened),
    ...single('whole', whole && wholeValue(whole)),
  ];
  return whole ? `{${members.join(', ')}}` : block('{}', members, 2);
}

function wholeValue({ sha256, real, owners, adopted }: WholeRecord): object {
  const names = owners.map(({ harness = NO_HARNESS, kind, name }) => `${harness} ${kind} ${name}`);
  return { sha256, real, for: [...new Set(names)].sort(), adopted: adopted || undefined };
}

function sortedObject(pairs: [string, string][]): Record<string, string> {
  return Object.fromEntries(pairs.toSorted(([left], [right]) => (left < right ? -1 : 1)));
}
