import { expect, test } from '@jest/globals';
import { deny, listing } from '../support/policies.js';
import { folder } from '../support/repository.js';
import { checkIn, CLAUDE, errorsOf, POLICY, synced } from './support.js';

test.each([
  ['*.{pem,key}', 1],
  ['!.env.example', 1],
  ['app/[id]/{slug}.ts', 0],
])('the pattern %s draws %i warning that it is literal', (pattern, count) => {
  const { findings } = checkIn(synced(listing('claude') + deny({ read: [pattern] })));
  const warning = { check: 'rule-dead', file: POLICY };
  expect(findings).toMatchObject(Array.from({ length: count }, () => warning));
});

test.each([
  ['gemini', 'over 2048', { read: [`${'a/'.repeat(400)}x`] }],
  ['opencode', '`{file:', { command: ['echo', '{file:x}'] }],
  ['opencode', '`{env:', { read: ['{env:A}'] }],
])('a rule that %s would drop or rewrite (%s) is unenforced', (harness, cause, rule) => {
  const report = checkIn(folder({ [POLICY]: listing(harness) + deny(rule) }));
  expect(errorsOf(report)).toMatchObject([
    { check: 'rule-unenforced', message: expect.stringContaining(cause) },
  ]);
});

test('the findings of a minified file do not each repeat the whole of it', () => {
  const rules = Array.from({ length: 1000 }, (_, index) => `bash(command-${index})`);
  const text = JSON.stringify({ permissions: { deny: rules } });
  const { findings } = checkIn(folder({ [CLAUDE]: text }));
  expect(findings).toHaveLength(1000);
  expect(findings[0].excerpt.length).toBeLessThan(text.length / 5);
});
