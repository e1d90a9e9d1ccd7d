import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { HARNESS_IDS } from '../../../src/model/harness-ids.js';
import { repository, ROOT } from '../../support/repository.js';

const CONTRACT =
  '[contracts.migrate]\ncommands = [["npm", "run", "migrate"]]\nsecrets = ["DB_URL"]\n';
const SERVER = '.checkrein/contract-server.mjs';
const TERMS = '.checkrein/contracts.json';

const projectWith = (harnesses, ...tables) =>
  repository({
    'checkrein.toml': [`harnesses = ${JSON.stringify(harnesses)}`, ...tables].join('\n'),
  });
const checksOf = (project) => project.check().findings.map(({ check }) => check);

describe('sync', () => {
  test('registers a contract in every harness, with its secrets by reference', () => {
    const project = projectWith(HARNESS_IDS, `${CONTRACT}secrets_from = ".env"`);
    project.write('.env', 'DB_URL=plum-tree\n');
    project.sync();
    const synced = project.snapshot();

    const { servers } = JSON.parse(project.run('mcp', 'list', '--format', 'json').stdout);
    const passed = Object.fromEntries(servers.map(({ harness, env }) => [harness, env]));
    const expected = HARNESS_IDS.map((id) => [id, id === 'zed' ? [] : ['DB_URL']]);
    expect(passed).toEqual(Object.fromEntries(expected));
    expect(Object.keys(synced).filter((file) => synced[file].includes('plum-tree'))).toEqual([
      '.env',
    ]);
    expect(checksOf(project)).toEqual(['secrets-readable']);

    project.sync();
    expect(project.snapshot()).toEqual(synced);
  });

  test('refuses a harness that has no way to get the secret', () => {
    const project = projectWith(['zed'], CONTRACT);
    expect(project.findings('server-unsupported')).toMatchObject([{ server: 'checkrein-migrate' }]);
  });

  test('vendors the server only while there is a contract', () => {
    const project = projectWith(['claude'], CONTRACT);
    project.sync();
    expect([SERVER, TERMS].filter(project.exists)).toHaveLength(2);
    expect(project.read('.prettierignore')).toBe('.checkrein/\n');

    project.replace('checkrein.toml', CONTRACT, '');
    project.sync();
    expect([SERVER, TERMS, '.mcp.json', '.prettierignore'].filter(project.exists)).toEqual([]);
  });

  test('shares its folder with the guard', () => {
    const project = projectWith(['claude'], 'guard = true', CONTRACT);
    project.sync();
    project.replace('checkrein.toml', CONTRACT, '');
    project.sync();
    expect(project.read('.prettierignore')).toBe('.checkrein/\n');
    expect(project.read('.gitattributes')).not.toContain(SERVER);
    expect(checksOf(project)).toEqual([]);
  });
});

describe('check', () => {
  test.each([
    [TERMS, '"migrate"\n', '"reset"\n'],
    [TERMS, '"extraArgs": false', '"extraArgs": true'],
    [SERVER, '[redacted]', ''],
  ])('an edit to %s is drift', (file, from, to) => {
    const project = projectWith(['claude'], CONTRACT);
    project.sync();
    project.replace(file, from, to);
    expect(project.findings('file-drifted')).toMatchObject([{ file, severity: 'error' }]);
  });

  test('another layout of the terms is not', () => {
    const project = projectWith(['claude'], CONTRACT);
    project.sync();
    project.write(TERMS, `\uFEFF${JSON.stringify(project.json(TERMS))}\r\n`);
    expect(checksOf(project)).toEqual([]);
  });

  test('a tsafe entry is a server like any other', () => {
    const args = ['mcp', 'serve', '--profile', 'dev', '--contract', 'db', '--workdir', '.'];
    const project = projectWith(
      ['claude'],
      `[servers.db]\ncommand = "tsafe"\nargs = ${JSON.stringify(args)}`,
    );
    project.sync();
    expect(checksOf(project)).toEqual([]);
    project.replace('.mcp.json', '"dev"', '"prod"');
    expect(checksOf(project)).toEqual(['server-diverged']);
  });

  test("the manual's example is clean", () => {
    const docs = fs.readFileSync(path.join(ROOT, 'docs/mcp.md'), 'utf8');
    const project = repository({ 'checkrein.toml': /```toml\n([^`]+)```/.exec(docs)[1] });
    project.sync();
    expect(checksOf(project)).toEqual([]);
  });
});

describe('secrets-readable', () => {
  const withRule = (effect, subject) =>
    projectWith(
      ['claude'],
      `${CONTRACT}secrets_from = "./config/.env"`,
      `[[policy.rules]]\neffect = "${effect}"\n${subject}`,
    );

  test.each(['.env', '.env*', 'config', 'config/', 'config/*', '**/.env'])(
    'a deny on %s settles it',
    (pattern) => {
      expect(withRule('deny', `read = ["${pattern}"]`).findings('secrets-readable')).toEqual([]);
    },
  );

  test.each([
    ['deny', 'read = [".env.*", "other/.env", "~/config/.env"]'],
    ['deny', 'edit = [".env"]'],
    ['ask', 'read = [".env"]'],
  ])('%s %s does not', (effect, subject) => {
    expect(withRule(effect, subject).findings('secrets-readable')).toMatchObject([
      { severity: 'warning', file: 'checkrein.toml', line: 5, server: 'checkrein-migrate' },
    ]);
  });

  test('a link must be covered where it leads, too', () => {
    const project = withRule('deny', 'read = [".env"]');
    project.write('vault.txt', '');
    project.link('config/.env', '../vault.txt');
    expect(project.findings('secrets-readable')[0].repair).toContain('vault.txt');
  });
});
