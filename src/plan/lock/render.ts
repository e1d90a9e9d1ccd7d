import {
  emptyFileRecord,
  type EntryRecord,
  type FileRecord,
  type Lock,
  type Owner,
  type ServerRecord,
} from './model.js';

export const LOCK_VERSION = 1;

/** Stands for the harness of something that serves none in particular. */
const NO_HARNESS = '-';

/** Sorted, and one record a line, so that two branches' locks merge like lists. */
export function renderLock(lock: Lock): string {
  const shared = lock.shared.map(({ git, ref, path, commit, files }) =>
    JSON.stringify({ git, ref, path, commit, files: sortedObject(Object.entries(files)) }),
  );
  const files = [...lock.files.keys()].sort().map((file) => {
    const record = lock.files.get(file) ?? emptyFileRecord();
    return `${JSON.stringify(file)}: ${block('{}', fileLines(record), 2)}`;
  });
  const members = [
    `"version": ${LOCK_VERSION}`,
    `"release": ${JSON.stringify(lock.release)}`,
    `"shared": ${block('[]', shared.sort(), 1)}`,
    `"files": ${block('{}', files, 1)}`,
  ];
  return `${block('{}', members, 0)}\n`;
}

function block(brackets: '[]' | '{}', lines: string[], depth: number): string {
  if (lines.length === 0) return brackets;
  const margin = `\n${'  '.repeat(depth)}`;
  return `${brackets[0]}${margin}  ${lines.join(`,${margin}  `)}${margin}${brackets[1]}`;
}

function fileLines(record: FileRecord): string[] {
  const { was, opened, refolded, expanded, entries, servers, whole } = record;
  const single = (key: string, value: unknown): string[] =>
    value === undefined ? [] : [`"${key}": ${JSON.stringify(value)}`];
  const list = (key: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [`"${key}": ${block('[]', lines.sort(), 3)}`];
  return [
    ...single('was', was),
    ...single('expanded', expanded || undefined),
    ...list('opened', opened.map(pathLine)),
    ...list('refolded', refolded.map(pathLine)),
    ...list('entries', entries.map(entryLine)),
    ...list('servers', servers.map(serverLine)),
    ...single('whole', whole && { sha256: whole.sha256, real: whole.real, ...ownership(whole) }),
  ];
}

function pathLine(path: string[]): string {
  return JSON.stringify(path);
}

function entryLine(record: EntryRecord): string {
  const { path, shape, value, identity, previous, auxiliary } = record;
  return JSON.stringify({
    path,
    [shape]: value,
    identity,
    previous,
    auxiliary: auxiliary || undefined,
    ...ownership(record),
  });
}

function serverLine(record: ServerRecord): string {
  return JSON.stringify({
    path: record.path,
    // Bare hex after a name such as `env.API_KEY` would look like a key to a secret scanner.
    fields: sortedObject([...record.fields].map(([name, hash]) => [name, `#${hash}`])),
    ...ownership(record),
  });
}

function ownership({ owners, adopted }: { owners: Owner[]; adopted?: boolean }): object {
  const names = owners.map(({ harness = NO_HARNESS, kind, name }) => `${harness} ${kind} ${name}`);
  return { for: [...new Set(names)].sort(), adopted: adopted || undefined };
}

function sortedObject(pairs: [string, string][]): Record<string, string> {
  return Object.fromEntries(pairs.toSorted(([left], [right]) => (left < right ? -1 : 1)));
}
