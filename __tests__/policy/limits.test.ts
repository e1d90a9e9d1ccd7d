// The limits that are cheap to reach. `node bench/limits.mjs` tries them all, with a heap of 1 GB.
import { expect, test } from '@jest/globals';
import { LIMIT_CASES } from '../../bench/limit-cases.mjs';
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
  const { limit, make } = LIMIT_CASES['entries-in-folders'];
  const project = folder(make(limit + 1));
  expect(project.findings('policy-invalid')).toMatchObject([
    { message: expect.stringContaining(`limit of ${limit}`) },
  ]);
  expect(project.run('sync').status).not.toBe(0);
  expect(project.exists('checkrein.lock')).toBe(false);
});
