import { describe, expect, test } from '@jest/globals';
import type { Format } from '../../../src/files/documents/model.js';
import { parseDocument } from '../../../src/files/documents/parse.js';
import { canonical, type KeyPath } from '../../../src/files/documents/value.js';
import { edited, lines, read, undone } from './support.js';

const spot = ({ line, column }) => `${line}:${column}`;

describe('values', () => {
  test.each<[Format, string, string]>([
    [
      'json',
      '{"__proto__": {"a": 1}, "constructor": [null]}',
      '{"__proto__":{"a":1},"constructor":[null]}',
    ],
    ['json', '// nothing\n', 'undefined'],
    ['toml', '[__proto__]\nbig = 9007199254740993', '{"__proto__":{"big":9007199254740993}}'],
    [
      'starlark',
      String.raw`f(a = ['\x41\101\u00e9\d', r"\n", """q"q"""], __proto__ = True,)`,
      String.raw`[{"arguments":{"__proto__":true,"a":["AAé\\d","\\n","q\"q"]},"call":"f"}]`,
    ],
    ['starlark', 'f(a = X)\nf("positional")\nf(a = "x" + "y")\nif X:\n  f(a = 1)\n', '[]'],
    [
      'frontmatter',
      '---\r\n__proto__: &x [1]\r\n2: *x\r\n---\r\nBody',
      '{"2":[1],"__proto__":[1]}',
    ],
    ['frontmatter', '---\n# nothing\n---', '{}'],
    ['frontmatter', '# Title\n---\na: 1\n---\n', 'undefined'],
    ['lines', '\uFEFFa\r\n\nb', '["a","","b"]'],
  ])('%s: %j', (format, text, expected) => {
    expect(canonical(read(format, text).value)).toBe(expected);
  });
});

describe('quirks', () => {
  test.each<[Format, string, string[]]>([
    ['json', '{"url": "http://a/*b*/,]"}', []],
    ['json', '\uFEFF[ // a\n[1,], /* b */ 2,]', ['bom 1:1', 'comment 1:3', 'trailing-comma 2:3']],
    ['json', ' \n', ['empty 1:1']],
    ['toml', 'a = { b = [\n1, # c\n], t = 07:32:00, s = "\\\\e", l = \'\\x\' }', []],
    ['toml', 'a = 1979-05-27 07:32:00+01:00', []],
    ['toml', 'a = { b = 1, }', ['trailing-comma 1:12']],
    ['toml', 'a = [ # note\n{\nb = 1 }]', ['toml-1.1 2:2']],
    ['toml', 'a = {\nb = 1 }', ['toml-1.1 1:6']],
    ['toml', 'a = "\\e"', ['toml-1.1 1:6']],
    ['toml', 'a = 1979-05-27T07:32Z', ['toml-1.1 1:5']],
    ['starlark', '# a\nf(a = 1)\nX = 1\nY = 2', ['opaque 3:1']],
    ['frontmatter', '---\na: 1\na: 2\n---\n', ['duplicate-key 2:1']],
  ])('%s: %j', (format, text, expected) => {
    const { quirks } = read(format, text);
    expect(quirks.map(({ kind, position }) => `${kind} ${spot(position)}`)).toEqual(expected);
  });

  test('every lost occurrence of a key is listed with its path', () => {
    const { quirks } = read('json', '[0, {"a": 1,\n"a": 2,\n"\\u0061": 3}]');
    expect(quirks.map(({ path, position }) => [path, position.line])).toEqual([
      [[1, 'a'], 1],
      [[1, 'a'], 2],
    ]);
  });
});

describe('locate', () => {
  const toml = lines(
    's = """',
    '[not.a.table]"""""',
    '[[r]]',
    '[r.sub.deep]',
    '[[r]]',
    '  a . "b.c" = [1, { d = 2 }]',
    '[r.sub.deep]',
    '[r.sub]',
  );
  test.each<[Format, string, KeyPath, string]>([
    ['json', '\uFEFF{"a": [1, 2]}', ['a', 1], '1:11'],
    ['json', '{"a": {"b": 1},\r\n "a": {}}', ['a', 'b'], '2:2'],
    ['json', '\n {}', ['absent'], '2:2'],
    ['toml', toml, ['not'], '1:1'],
    ['toml', toml, ['r'], '3:1'],
    ['toml', toml, ['r', 0, 'sub'], '4:1'],
    ['toml', toml, ['r', 1, 'a', 'b.c', 1, 'd'], '6:21'],
    ['toml', toml, ['r', 1, 'sub'], '8:1'],
    ['toml', toml, ['r', 1, 'absent'], '5:1'],
    ['starlark', 'X = 1\nf(\n  a = ["x", "y"],\n)', [0, 'arguments', 'a', 1], '3:13'],
    ['frontmatter', '---\na:\n  - b: 1\n---\n', ['a', 0, 'b'], '3:5'],
    ['lines', 'a\r\nb\r\n', [1], '2:1'],
  ])('%s: %j at %j', (format, text, path, expected) => {
    expect(spot(read(format, text).locate(path))).toBe(expected);
  });
});

describe('faults', () => {
  const deep = '['.repeat(100_000);
  test.each<[Format, string, string, string]>([
    ['json', 'a missing comma', '{"a": "hunter2"\n "b": 1}', '2:2'],
    ['json', 'a curly quote', '{"a": “hunter2”}', '1:7'],
    ['json', 'a Windows path', '{"a": "C:\\hunter2"}', '1:7'],
    ['json', 'a merge conflict', '{\n<<<<<<< hunter2\n}', '2:1'],
    ['json', 'deep nesting', deep, '1:101'],
    ['toml', 'unquoted text', '\uFEFFa = hunter2', '1:5'],
    ['toml', 'a table declared twice', '[hunter2]\r\n[hunter2]', '2:2'],
    ['toml', 'a day that does not exist', 'a = 2027-02-30', '1:5'],
    ['toml', 'deep nesting', `a = ${deep}`, '1:105'],
    ['toml', 'a deep dotted key', `${'a.'.repeat(100_000)}a = 1`, '1:1'],
    ['starlark', 'a missing comma', 'f(a = ["x" "hunter2"])', '1:12'],
    ['starlark', 'an open call', 'f(a = "hunter2"\n', '1:2'],
    ['starlark', 'an open string', 'f(a = "hunter2)\n")', '1:7'],
    ['starlark', 'a repeated argument', 'f(hunter2 = 1, hunter2 = 2)', '1:16'],
    ['starlark', 'a surrogate', 'f(a = "\\ud83d")', '1:7'],
    ['starlark', 'a tab', '\t# fine\nf(\n\ta = 1)', '3:1'],
    ['starlark', 'a stray indent', 'f()\n  f()', '2:3'],
    ['starlark', 'deep nesting', deep, '1:101'],
    ['frontmatter', 'a colon in text', '---\na: hunter2: b\n---\n', '2:4'],
    ['frontmatter', 'an unquoted glob', '---\na: *hunter2\n---\n', '2:1'],
    ['frontmatter', 'an alias of itself', '---\na: &x [*x]\n---\n', '1:1'],
    ['frontmatter', 'deep brackets', `---\na: ${deep.slice(0, 20_000)}\n---\n`, '2:103'],
    ['frontmatter', 'deep lists', `---\n${'- '.repeat(20_000)}\n---\n`, '2:200'],
    ['frontmatter', 'great length', `---\na: ${'x'.repeat(70_000)}\n---\n`, '1:1'],
    ['frontmatter', 'a list', '---\n- hunter2\n---\n', '2:1'],
    ['frontmatter', 'no closing fence', '---\na: hunter2\n', '1:1'],
  ])('%s: %s', (format, _, text, expected) => {
    const { fault } = parseDocument(format, text);
    expect(fault && spot(fault.position)).toBe(expected);
    expect(JSON.stringify(fault)).not.toContain('hunter2');
  });
});

test.each<[Format, string, string]>([
  ['json', '{\n\u00a0 "a": 1}', 'no-break space'],
  ['json', '[true\u200b]', 'invisible'],
  ['json', '{\n<<<<<<< HEAD\n}', 'merge conflict'],
  ['toml', 'a =\u00a01', 'no-break space'],
  ['toml', 'a\u00a0= 1', 'no-break space'],
  ['toml', 'a = “x”', 'curly quote'],
  ['toml', 'a = 1\rb = 2\r', 'carriage return'],
  ['toml', '# a\rb = 2\r', 'carriage return'],
  ['toml', '<<<<<<< HEAD\na = 1', 'merge conflict'],
  ['starlark', 'f()\n<<<<<<< HEAD\nf()\n=======\n>>>>>>> main\n', 'merge conflict'],
])('the fault in %s %j names its cause', (format, text, cause) => {
  expect(parseDocument(format, text).fault?.message).toContain(cause);
});

describe('ten thousand entries come, are located and go', () => {
  const names = Array.from({ length: 10_000 }, (_, index) => `name ${index}`);
  const tables = names.map((name) => ({ name }));
  const calls = tables.map((table) => ({ call: 'f', arguments: table }));
  test.each<[Format, string, KeyPath, unknown[]]>([
    ['json', '{\n  "a": [\n    "mine"\n  ]\n}\n', ['a'], names],
    ['toml', '[[a]]\nname = "mine"\n', ['a'], tables],
    ['starlark', 'f(name = "mine")\n', [], calls],
    ['lines', 'mine\n', [], names],
  ])('%s', (format, original, path, items) => {
    const grown = edited(format, original, (value) =>
      (path.length ? value.a : value).push(...items),
    );
    const document = read(format, grown);
    const found = items.map((_, index) => document.locate([...path, index + 1]).line);
    expect(new Set(found).size).toBe(items.length);
    expect(undone(format, grown, original)).toBe(original);
  });
});
