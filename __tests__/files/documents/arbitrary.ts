import fc from 'fast-check';
import { isTable, tableOf, type Table, type Value } from '../../../src/files/documents/value.js';

/** A stream of small choices, from which the writers and editors below make theirs. */
export type Pick = <Option>(options: readonly Option[]) => Option;

export const picks = fc.integer().map((seed): Pick => {
  let state = seed;
  return (options) => {
    state = (Math.imul(state, 1103515245) + 12345) | 0;
    return options[(state >>> 16) % options.length];
  };
});

const KEYS = ['a', 'b', 'c', 'd e', 'x.y', '*', '7', '', '__proto__', 'é"'];
const TEXTS = ['', 'a', 'b', '# no', '// no', '],', 'it\'s "q"', 'a\nb\\', '😀', 'w'.repeat(45)];
const some = <Item>(pick: Pick, make: () => Item) =>
  Array.from({ length: pick([0, 1, 1, 2, 3]) }, make);

export function anyValue(pick: Pick, depth = 3): Value {
  const kind = pick(
    depth > 0 ? ['text', 'other', 'list', 'table', 'table', 'tables'] : ['text', 'other'],
  );
  if (kind === 'text') return pick(TEXTS);
  if (kind === 'other') return pick([0, 22, -1.5, true]);
  if (kind === 'list') return some(pick, () => anyValue(pick, depth - 2));
  return kind === 'table' ? anyTable(pick, depth) : some(pick, () => anyTable(pick, depth - 1));
}

export function anyTable(pick: Pick, depth = 4): Table {
  return tableOf(some(pick, () => [pick(KEYS), anyValue(pick, depth - 1)] as const));
}

export function anyCall(pick: Pick): Table {
  const literal = () => pick<Value>([pick(TEXTS), some(pick, () => pick(TEXTS)), [['a'], 1], null]);
  const given = some(pick, () => [pick(['pattern', 'decision', 'why']), literal()] as const);
  return { call: pick(['rule', 'other']), arguments: tableOf(given) };
}

/** Writers of text with comments, which all hold the word `note`, wherever the format allows one. */
export function writeJson(value: Value, pick: Pick, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const members = Array.isArray(value)
    ? value.map((item) => writeJson(item, pick, inner))
    : Object.entries(value).map(
        ([key, item]) => `${JSON.stringify(key)}: ${writeJson(item, pick, inner)}`,
      );
  const breaks = [`\n${inner}`, `\n${inner}`, ` // note\n${inner}`, `\n\n${inner}/* note\n*/ `];
  const gaps = pick([breaks, ['', ' '], [' ', '/* note */', ...breaks]]);
  return bracket(Array.isArray(value) ? '[]' : '{}', members, gaps, pick);
}

function bracket([open, close]: string, members: string[], gaps: string[], pick: Pick) {
  if (members.length === 0) return open + close;
  return (
    open +
    members.map((member) => pick(gaps) + member).join(',') +
    pick(['', ',']) +
    pick(gaps) +
    close
  );
}

const HASH_GAPS = [[' '], ['\n  ', ' # note\n  ', '\n  # note\n  ', ' ']];
const STATEMENT_ENDS = ['\n', '\n', '\n\n', ' # note\n', '\n# note\n', '\n\n# note\n'];
const tomlKey = (key: string) => (/^\w+$/.test(key) ? key : JSON.stringify(key));

function writeInline(value: Value, pick: Pick): string {
  if (Array.isArray(value)) {
    return bracket(
      '[]',
      value.map((item) => writeInline(item, pick)),
      pick(HASH_GAPS),
      pick,
    );
  }
  if (!isTable(value)) return value === null ? 'None' : JSON.stringify(value);
  const pairs = Object.entries(value).flatMap(([key, item]) =>
    writePairs(tomlKey(key), item, pick),
  );
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

function writePairs(key: string, value: Value, pick: Pick): string[] {
  const entries = isTable(value) && pick([true, false]) ? Object.entries(value) : [];
  if (entries.length === 0) return [`${key} = ${writeInline(value, pick)}`];
  return entries.flatMap(([name, item]) => writePairs(`${key}.${tomlKey(name)}`, item, pick));
}

export function writeToml(table: Table, pick: Pick, header = '', prefix = ''): string {
  let pairs = '';
  let below = '';
  for (const [key, value] of Object.entries(table)) {
    const name = prefix + tomlKey(key);
    const isInline = pick([true, false, false]);
    if (!isInline && isTable(value)) {
      below += writeToml(value, pick, `[${name}]`, `${name}.`);
    } else if (!isInline && Array.isArray(value) && value.length > 0 && value.every(isTable)) {
      for (const item of value) below += writeToml(item, pick, `[[${name}]]`, `${name}.`);
    } else {
      for (const pair of writePairs(tomlKey(key), value, pick))
        pairs += pair + pick(STATEMENT_ENDS);
    }
  }
  const isImplied = !pairs && below && !header.startsWith('[[') && pick([true, false]);
  return (header && !isImplied ? header + pick(STATEMENT_ENDS) : '') + pairs + below;
}

export function writeStarlark(calls: Table[], pick: Pick): string {
  const statements = calls.map(({ call, arguments: given }) => {
    const members = Object.entries(given as Table).map(
      ([name, item]) => `${name} = ${writeInline(item, pick)}`,
    );
    const opaque = pick(['', '', 'X = 1\n', 'def f():\n  rule(a = 1)\n']);
    return (
      opaque +
      (call as string) +
      bracket('()', members, pick(HASH_GAPS), pick) +
      pick(STATEMENT_ENDS)
    );
  });
  return statements.join('');
}

export function savedSomehow(text: string, pick: Pick): string {
  const ended = pick([text, text, text.replace(/(?<=.)\n$/, '')]);
  return pick(['', '', '\uFEFF']) + pick([ended, ended.replaceAll('\n', '\r\n')]);
}

/** Adds keys and items at any depth, and leaves what is there. */
export function grow(value: Value, pick: Pick): void {
  if (typeof value !== 'object' || value === null) return;
  // When a list both gains an item and has one edited, nothing says which of them is the new one.
  const gains = pick([true, false]);
  if (!gains || !Array.isArray(value)) for (const item of Object.values(value)) grow(item, pick);
  if (!gains) return;
  if (!Array.isArray(value)) (value as Table)[pick(['new', 'new one', '3'])] = anyValue(pick);
  else if (value.length > 0 && value.every(isTable)) value.push({ ...anyTable(pick, 2), new: 1 });
  else value.push(pick(['new', 'n'.repeat(70)]));
}

/** Adds, removes, replaces and moves keys and items at any depth. */
export function scramble(value: Value, pick: Pick): Value {
  if (typeof value !== 'object' || value === null) return pick([value, value, anyValue(pick)]);
  const entries = Object.entries(value).flatMap(([key, item]): [string, Value][] =>
    pick([
      [],
      [[key, item]],
      [[key, scramble(item, pick)]],
      [[key, scramble(item, pick)]],
      [[key, anyValue(pick)]],
      [
        [pick(KEYS), anyTable(pick, 2)],
        [key, item],
      ],
    ]),
  );
  if (pick([true, false, false])) entries.reverse();
  return Array.isArray(value) ? entries.map(([, item]) => item) : tableOf(entries);
}
