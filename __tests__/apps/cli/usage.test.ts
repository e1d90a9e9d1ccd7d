import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { COMMANDS } from '../../../src/apps/cli/commands/registry.js';
import { listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { folder, ROOT } from '../../support/repository.js';

const project = folder({ 'checkrein.toml': listing('claude') + NO_FORCE_PUSH });
const widest = (text) => Math.max(...text.split('\n').map((line) => line.length));

test('--version is the version of the package', () => {
  const { version } = JSON.parse(fs.readFileSync(`${ROOT}/package.json`, 'utf8'));
  expect(project.run('--version').stdout).toBe(`${version}\n`);
});

test.each(Object.keys(COMMANDS))('%s has help with an example, within 80 columns', (name) => {
  const { status, stdout } = project.run(...name.split(' '), '--help');
  expect(status).toBe(0);
  expect(stdout).toContain(`Examples:\n  checkrein ${name}`);
  expect(widest(stdout)).toBeLessThanOrEqual(80);
});

test.each(['--help', 'matrix', 'list'])('%s fits 80 columns', (command) => {
  expect(widest(project.run(command).stdout)).toBeLessThanOrEqual(80);
});

test.each([
  [[], 'Usage:'],
  [['chek'], 'Did you mean `check`?'],
  [['check', '--strikt'], 'Did you mean `--strict`?'],
  [['check', '--format', 'xml'], '`--format` takes'],
  [['check', '--format'], 'needs a value'],
  [['init', '--harnesses', 'claude,emacs'], 'There is no agent `emacs`'],
  [['mcp', 'add', 'memory', '--harness', 'emacs'], 'There is no agent `emacs`'],
  [['check', 'somewhere'], '-C DIR'],
  [['-C', 'nowhere', 'check'], 'There is no folder'],
])('%j exits 2', (words, message) => {
  expect(project.run(...words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a check that cannot run still prints its JSON document', () => {
  const { status, stdout } = project.run('-C', 'nowhere', 'check', '--format', 'json');
  expect([status, JSON.parse(stdout)]).toMatchObject([
    2,
    { version: 1, status: 'failed', findings: [] },
  ]);
});

test('colour is off in a pipe, on when forced, and NO_COLOR wins', () => {
  const isColoured = (env) => project.run('check', { env }).stdout.includes('\x1B[');
  expect([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured)).toEqual([
    false,
    true,
    false,
  ]);
});
