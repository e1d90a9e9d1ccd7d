import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { ROOT } from '../support/repository.js';
import { command, paths, sampleProject, verdictOf } from './support.js';

const RULES = [
  command('git push --force'),
  paths('read', ['.env', 'secrets/**']),
  paths('edit', ['infra/prod/']),
];
const { site } = sampleProject();

const [, section] = fs.readFileSync(`${ROOT}/docs/guard.md`, 'utf8').split('## What it matches');
const rows = [...section.matchAll(/^\|[^|]+\| `(.+?)` +\| `(.+?)` +\|$/gm)].map((row) =>
  row.slice(1),
);

test.each(rows)('as the docs say, %s is stopped and %s runs', (stopped, innocent) => {
  expect(verdictOf(stopped, RULES, site)?.effect).toBe('deny');
  expect(verdictOf(innocent, RULES, site)).toBeUndefined();
});
