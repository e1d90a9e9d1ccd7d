// The limits that are cheap to reach. `node bench/limits.mjs` tries them all, with a heap of 1 GB.
import { expect, test } from '@jest/globals';
import { LIMIT_CASES } from '../../bench/limit-cases.mjs';
import { deny, listing } from '../support/policies.js';
import { folder } from '../support/repository.js';

const CHEAP = [
  'alternatives',
  'words',
  'nesting',
  'path-names',
  'wildcards',
  'include-depth',
  'patterns',
  'frontmatter',
];

test.each(CHEAP)('%s: `sync` finishes at the limit, and names it one above', (name) => {
  const { limit, make } = LIMIT_CASES[name];
  expect(folder(make(limit)).run('sync').status).toBe(0);

  const over = folder(make(limit + 1));
  const { status, output } = over.run('sync');
  expect(status).not.toBe(0);
  expect(output).toMatch(new RegExp(`\\b${limit}\\b`));
  expect(over.exists('checkrein.lock')).toBe(false);
});

test('rules times folders: the refusal names the limit, and comes before the work', () => {
  const numbers = (count) => Array.from({ length: count }, (_, n) => n);
  const rules = numbers(2001).map((n) => deny({ command: [`tool-${n}`] }));
  const project = folder({
    'checkrein.toml': `${listing('claude')}folders = ["p/*"]\n${rules.join('')}`,
    ...Object.fromEntries(numbers(500).map((n) => [`p/${n}/README.md`, ''])),
  });
  expect(project.findings('policy-invalid')).toMatchObject([
    { message: expect.stringContaining('limit of 1,000,000') },
  ]);
  expect(project.run('sync').status).not.toBe(0);
  expect(project.exists('checkrein.lock')).toBe(false);
});

test('hand-written rules: the refusal names the limit and the list', () => {
  const text = JSON.stringify({ permissions: { deny: Array(1_250_001).fill('a') } });
  const { status, output } = folder({ '.claude/settings.json': text }).run('check');
  expect(status).toBe(2);
  expect(output).toMatch(/limit of 1250000 rules in\s+`permissions.deny`/);
});
