import { expect, test } from '@jest/globals';
import { variablesIn } from '../../src/harnesses/gemini/variables.js';

test.each([
  ['\n\n# A is set below\nA=b # why\n', 'b', 4],
  ['\uFEFFexport A = "b # c"\r\n', 'b # c', 1],
  ["A='b' # why", 'b', 1],
  ['A=first\nA: b\n', 'b', 2],
  ['A=', '', 1],
  ['A="\nb"\n', '\nb', 1],
  ['A=\n"b"\n', 'b', 1],
  ['A=b\nB="\nA=\n"\n', 'b', 1],
])('%j sets A to %j on line %i', (text, value, line) => {
  expect(variablesIn('.env', text).filter(({ name }) => name === 'A')).toMatchObject([
    { value, at: { position: { line } } },
  ]);
});
