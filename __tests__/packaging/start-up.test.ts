import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { findSecretsInText } from '../../src/files/secrets/find.js';
import { fixtureServer } from '../support/mcp.js';
import { RELEASE_DIST, ENVIRONMENT, folder, repository } from '../support/repository.js';

test('check neither loads the SDK nor starts a server', () => {
  const copy = folder();
  fs.cpSync(RELEASE_DIST, copy.root, { recursive: true });
  const chunks = fs.readdirSync(copy.at('cli')).map((name) => `cli/${name}`);
  const withSdk = chunks.filter((chunk) => copy.read(chunk).includes('notifications/initialized'));
  for (const chunk of withSdk) copy.remove(chunk);

  const contract = '[contracts.migrate]\ncommands = [["true"]]';
  const project = repository({
    'checkrein.toml': `harnesses = ["claude"]\n${fixtureServer('plain')}${contract}`,
  });
  const statusOf = (...args) =>
    spawnSync(process.execPath, [copy.at('cli/index.js'), ...args], {
      cwd: project.root,
      env: ENVIRONMENT,
    }).status;

  expect([statusOf('sync'), statusOf('check'), statusOf('mcp', 'list')]).toEqual([0, 0, 0]);
  expect(statusOf('mcp', 'doctor')).toBe(2);
  expect(project.exists('plain.env.json')).toBe(false);
});

test('the README gives the size of the guard', () => {
  const readme = fs.readFileSync(new URL('../../README.md', import.meta.url), 'utf8');
  const stated = Number(/hook program of about (\d+) KB/.exec(readme)?.[1]);
  const actual = fs.statSync(`${RELEASE_DIST}/vendored/guard.mjs`).size / 1000;
  expect(Math.abs(stated - actual)).toBeLessThan(15);
});

test.each(['guard.mjs', 'contract-server.mjs'])('%s holds nothing like a credential', (name) => {
  const text = fs.readFileSync(`${RELEASE_DIST}/vendored/${name}`, 'utf8');
  expect(findSecretsInText(text, 'program')).toEqual([]);
});
