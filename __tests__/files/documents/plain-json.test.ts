import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { plainJson } from '../../../src/files/documents/json/plain.js';
import { readJsonTree } from '../../../src/files/documents/json/read.js';

test('the quick reader gives what the full one does', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.constantFrom(0, 2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(plainJson(text)).toEqual(readJsonTree(text).value);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('its tables have no prototype, and colons and quotes in text do not confuse it', () => {
  const value = plainJson(String.raw`{"a\":": [{"b": "c:\\"}]}`) as Record<string, object[]>;
  expect(Object.getPrototypeOf(value)).toBeNull();
  expect(Object.getPrototypeOf(value['a":'][0])).toBeNull();
});

test.each([
  ['a key twice', '{"a": 1, "a": 1}'],
  ['a key twice in two spellings', String.raw`[{"a": {"b": 1}, "\u0061": 2}]`],
  ['a comment', '{} // c'],
  ['a trailing comma', '[1,]'],
  ['nothing', ''],
  ['deep nesting', `${'['.repeat(101)}${']'.repeat(101)}`],
])('it leaves %s to the full reader', (_name, text) => {
  expect(plainJson(text)).toBeUndefined();
});
