import { describe, expect, test } from '@jest/globals';
import type { Format } from '../../../src/files/documents/model.js';
import { Unspliceable } from '../../../src/files/documents/rewrite.js';
import { edited, lines, undone, type Change } from './support.js';

type Case = [name: string, before: string, change: Change, after: string];

const savedWays: [string, (text: string) => string][] = [
  ['as it is', (text) => text],
  ['with a byte order mark', (text) => `\uFEFF${text}`],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with no final newline', (text) => text.replace(/\n$/, '')],
];

/** Additions must also come out again, byte for byte, however the file was saved. */
function cases(format: Format, additions: Case[], others: Case[]) {
  test.each(additions)('adds and takes back: %s', (_, before, change, after) => {
    for (const [, save] of savedWays) {
      expect(edited(format, save(before), change)).toBe(save(after));
      expect(undone(format, save(after), save(before))).toBe(save(before));
    }
  });
  test.each(others)('%s', (_, before, change, after) => {
    expect(edited(format, before, change)).toBe(after);
  });
}

const long = (letter: string) => letter.repeat(40);

describe('JSON', () => {
  cases(
    'json',
    [
      [
        'the first key',
        '{}\n',
        (v) => (v.a = { b: ['x'] }),
        lines('{', '  "a": {', '    "b": ["x"]', '  }', '}'),
      ],
      [
        'an item on one line',
        '{"a":[1,22]}\n',
        (v) => v.a.push({ b: 3 }),
        '{"a":[1,22,{"b":3}]}\n',
      ],
      ['an item in front', '{ "a": [ 1, 2 ] }\n', (v) => v.a.unshift(0), '{ "a": [ 0, 1, 2 ] }\n'],
      [
        'a key after a comment, with tabs',
        lines('{', '\t"a": 1 // one', '}'),
        (v) => (v.b = { c: 2 }),
        lines('{', '\t"a": 1, // one', '\t"b": {', '\t\t"c": 2', '\t}', '}'),
      ],
      [
        'an item after a trailing comma',
        lines('[', '  1,', ']'),
        (v) => v.push(2),
        lines('[', '  1,', '  2,', ']'),
      ],
      [
        'a key below a lone comment',
        lines('{', '  // none', '}'),
        (v) => (v.a = 1),
        lines('{', '  // none', '  "a": 1', '}'),
      ],
      [
        'a list in a file that spreads its lists',
        lines('{', '    "a": [', '        1', '    ]', '}'),
        (v) => (v.b = [2]),
        lines('{', '    "a": [', '        1', '    ],', '    "b": [', '        2', '    ]', '}'),
      ],
      [
        'items that would overfill a line',
        lines('{', '  "a": ["x"]', '}'),
        (v) => v.a.push(long('y'), long('z')),
        lines('{', '  "a": ["x",', `    "${long('y')}",`, `    "${long('z')}"]`, '}'),
      ],
      [
        'long items in an empty list',
        lines('{', '  "a": []', '}'),
        (v) => v.a.push(long('y'), long('z')),
        lines('{', '  "a": [', `    "${long('y')}",`, `    "${long('z')}"`, '  ]', '}'),
      ],
      [
        'a table in place of a string',
        lines('{', '  "bash": "ask"', '}'),
        (v) => (v.bash = { '*': 'ask', 'rm *': 'deny' }),
        lines('{', '  "bash": {', '    "*": "ask",', '    "rm *": "deny"', '  }', '}'),
      ],
      [
        'a key beside an integer',
        '{"b": 1, "7": 2}\n',
        (v) => (v.a = 3),
        '{"b": 1, "7": 2, "a": 3}\n',
      ],
      [
        'an item in the repeated key that counts',
        '{"a": [1], "a": [2]}\n',
        (v) => v.a.push(3),
        '{"a": [1], "a": [2, 3]}\n',
      ],
      ['__proto__', '{"a": 1}\n', (v) => (v['__proto__'] = 2), '{"a": 1, "__proto__": 2}\n'],
    ],
    [
      ['makes a new file', '', (v) => (v.a = 1), lines('{', '  "a": 1', '}')],
      [
        'writes below a header',
        '// ours\n',
        (v) => (v.a = 1),
        lines('// ours', '{', '  "a": 1', '}'),
      ],
      [
        'keeps the spelling of numbers',
        '[1.0, 1e999, "\\u0041", 2]',
        (v) => v.pop(),
        '[1.0, 1e999, "\\u0041"]',
      ],
      ['removes a sole key and its comma', '{"a": 1,}', (v) => delete v.a, '{}'],
      [
        'removes every occurrence of a key',
        '{"a": 1, "b": 2, "a": 3}',
        (v) => delete v.a,
        '{"b": 2}',
      ],
      [
        'keeps the comments of a removed item',
        lines('[', '  1, // one', '  // two', '  2, // too', '  3', ']'),
        (v) => v.splice(1, 1),
        lines('[', '  1, // one', '  // two', '  // too', '  3', ']'),
      ],
      [
        'keeps the gap between groups',
        lines('[', '  1,', '', '  2,', '  3', ']'),
        (v) => v.splice(1, 1),
        lines('[', '  1,', '', '  3', ']'),
      ],
      [
        'moves a key to the end as it is written',
        lines('{', '  "a": { /* kept */ "x": 1.0 },', '  "*": 2 // any', '}'),
        (v) => {
          const { a } = v;
          delete v.a;
          v.a = a;
        },
        lines('{', '  "*": 2, // any', '  "a": { /* kept */ "x": 1.0 }', '}'),
      ],
      [
        'edits one table of a list while another goes',
        '[{"a": 1, "b": 1}, {"a": 2 /* kept */, "b": 2}]',
        (v) => (v.shift(), (v[0].b = 3)),
        '[{"a": 2 /* kept */, "b": 3}]',
      ],
    ],
  );
});

describe('TOML', () => {
  cases(
    'toml',
    [
      [
        'a server among the others',
        lines('[s.a]', 'x = 1', '# y = 2', '', '# about t', '[t]'),
        (v) => (v.s.b = { url: 'u', env: { A: '1' }, tools: { 'a.b': { mode: 'ask' } } }),
        lines(
          '[s.a]',
          'x = 1',
          '# y = 2',
          '',
          '[s.b]',
          'url = "u"',
          'env = { A = "1" }',
          '',
          '[s.b.tools."a.b"]',
          'mode = "ask"',
          '',
          '# about t',
          '[t]',
        ),
      ],
      [
        'an indented pair',
        lines('[a]', "  x='1' # one", '[b]'),
        (v) => (v.a.y = ['2']),
        lines('[a]', "  x='1' # one", "  y=['2']", '[b]'),
      ],
      [
        'a dotted key',
        lines('a."b c".x = 1', 'z = 0'),
        (v) => (v.a['b c'].y = 2),
        lines('a."b c".x = 1', 'a."b c".y = 2', 'z = 0'),
      ],
      [
        'a key in an inline table',
        'a = { b.x = 1 }\n',
        (v) => (v.a.b.y = [2]),
        'a = { b.x = 1, b.y = [2] }\n',
      ],
      [
        'the first pair of the root',
        lines('# about a', '[a]'),
        (v) => (v.x = 1),
        lines('x = 1', '', '# about a', '[a]'),
      ],
      [
        'a pair in an implied table',
        lines('[a.b]', 'x = 1'),
        (v) => (v.a.y = 2),
        lines('[a.b]', 'x = 1', '', '[a]', 'y = 2'),
      ],
      [
        'tables below a header',
        '# ours\n',
        (v) => (v.rule = [{ a: 1 }, { a: 2 }]),
        lines('# ours', '', '[[rule]]', 'a = 1', '', '[[rule]]', 'a = 2'),
      ],
      [
        'tables around one with a table of its own',
        lines('[[r]]', 'a = 1', '[r.sub]', 'b = 1', '', '[z]'),
        (v) => (v.r = [{ a: 0 }, ...v.r, { a: 2 }]),
        lines(
          '[[r]]',
          'a = 0',
          '',
          '[[r]]',
          'a = 1',
          '[r.sub]',
          'b = 1',
          '',
          '[[r]]',
          'a = 2',
          '',
          '[z]',
        ),
      ],
      [
        'an item of a spread list',
        lines('a = [', '  "x", # one', ']'),
        (v) => v.a.push('y'),
        lines('a = [', '  "x", # one', '  "y",', ']'),
      ],
    ],
    [
      [
        'makes a new file',
        '',
        (v) => Object.assign(v, { t: { b: 2 }, a: 1 }),
        lines('a = 1', '', '[t]', 'b = 2'),
      ],
      [
        'changes a value alone',
        'a   = 1.0 # x\nb = 0x10\n',
        (v) => (v.a = 2.5),
        'a   = 2.5 # x\nb = 0x10\n',
      ],
      [
        'removes a scattered table and no comment',
        lines('[a]', 'x = 1 # one', '', '# about b', '[b]', '', '[a.c]', 'y = 2'),
        (v) => delete v.a,
        lines('# one', '', '# about b', '[b]'),
      ],
      ['keeps an emptied table', lines('[a.b]', 'x = 1'), (v) => delete v.a.b, '[a]\n'],
      ['keeps an emptied list', lines('[[a]]', 'x = 1'), (v) => v.a.pop(), 'a = []\n'],
      ['escapes what TOML forbids', '', (v) => (v['\n'] = '\x7f"\\'), '"\\n" = "\\u007f\\"\\\\"\n'],
    ],
  );

  test('refuses what TOML cannot hold', () => {
    expect(() => edited('toml', '', (v) => (v.a = null))).toThrow(Unspliceable);
    expect(() => edited('toml', '', (v) => (v.a = '\ud83d'))).toThrow(Unspliceable);
  });
});

describe('Starlark', () => {
  const rule = (word: string) => ({ call: 'rule', arguments: { pattern: [word] } });
  cases(
    'starlark',
    [
      [
        'calls below a header',
        '# ours\n',
        (v) => v.push(rule('a'), rule('b')),
        lines(
          '# ours',
          '',
          'rule(',
          '    pattern = ["a"],',
          ')',
          '',
          'rule(',
          '    pattern = ["b"],',
          ')',
        ),
      ],
      [
        'a call after other statements, on one line like the rest',
        lines('rule(pattern=["a"])  # one', 'X = 1'),
        (v) => v.push(rule('b')),
        lines('rule(pattern=["a"])  # one', 'X = 1', 'rule(pattern=["b"])'),
      ],
      [
        'an argument',
        lines('rule(', "  pattern = ['a'],  # one", ')'),
        (v) => (v[0].arguments.why = 'é "q"'),
        lines('rule(', "  pattern = ['a'],  # one", '  why = "é \\"q\\"",', ')'),
      ],
    ],
    [
      [
        'removes a call and nothing around it',
        lines('# a', 'rule(pattern=["a"]) # b', 'for x in X:', '    rule(pattern=[x])'),
        (v) => v.pop(),
        lines('# a', '# b', 'for x in X:', '    rule(pattern=[x])'),
      ],
    ],
  );
});

describe('lines', () => {
  cases(
    'lines',
    [
      [
        'lines at the end',
        lines('a', '', 'b'),
        (v) => v.push('', 'c'),
        lines('a', '', 'b', '', 'c'),
      ],
    ],
    [
      ['makes a new file', '', (v) => v.push('a'), 'a\n'],
      ['keeps mixed line ends', 'a\r\nb\nc\r\nd\n', (v) => v.splice(2, 1), 'a\r\nb\nd\n'],
    ],
  );

  test('refuses a line that is two', () => {
    expect(() => edited('lines', '', (v) => v.push('a\nb'))).toThrow(Unspliceable);
  });
});

describe('frontmatter', () => {
  cases(
    'frontmatter',
    [
      [
        'keys at the end',
        lines('---', "name: 'x' # one", 'text: >', '  folded', '---', 'Body', '---'),
        (v) => Object.assign(v, { tools: ['a: b', 'c'], mode: 'yes' }),
        lines(
          '---',
          "name: 'x' # one",
          'text: >',
          '  folded',
          'tools:',
          '  - "a: b"',
          '  - c',
          'mode: "yes"',
          '---',
          'Body',
          '---',
        ),
      ],
      [
        'the fences',
        lines('# Title', 'Body'),
        (v) => (v.a = 1),
        lines('---', 'a: 1', '---', '# Title', 'Body'),
      ],
    ],
    [
      [
        'removes a nested key and keeps the comment below it',
        lines('---', 'tools:', '  allow:', '    - a', '# about b', 'empty:', 'b: 1', '---'),
        (v) => (delete v.tools, delete v.empty),
        lines('---', '# about b', 'b: 1', '---'),
      ],
      [
        'changes a key where it is',
        lines('---', 'a: 1 # one', 'b: 2', '---'),
        (v) => (v.a = 'x\ny'),
        lines('---', 'a: "x\\ny" # one', 'b: 2', '---'),
      ],
    ],
  );

  test('refuses to remove an anchor that is in use', () => {
    const text = lines('---', 'a: &x 1', 'b: *x', '---');
    expect(() => edited('frontmatter', text, (v) => delete v.a)).toThrow(Unspliceable);
  });
});
