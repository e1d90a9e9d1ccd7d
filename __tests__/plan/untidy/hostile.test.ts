import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { fingerprint } from '../../../src/files/workspace/fingerprint.js';
import { deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { CLI, ENVIRONMENT, folder } from '../../support/repository.js';
import { checkIn, CLAUDE, CODEX, errorsOf, LOCK, POLICY, synced, syncIn } from './support.js';

const SOURCE = listing('claude', 'codex') + NO_FORCE_PUSH;
const including = (pattern) => `${listing('claude')}include = ['${pattern}']\n`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test.each([
  ['a large file', CLAUDE, ' '.repeat(17 * 1024 * 1024), '16 MiB'],
  ['deep JSON', CLAUDE, '['.repeat(100_000), '100 deep'],
  ['a deep TOML key', CODEX, `a${'.a'.repeat(1000)} = 1`, '100 deep'],
  ['deep Starlark', '.codex/rules/a.rules', `x = ${'['.repeat(100_000)}`, '100 deep'],
  ['a long path', POLICY, including(`${'a/'.repeat(100_000)}x`), '100 names'],
  ['many wildcards', POLICY, including('*a*a*a*b'), '3 wildcards'],
  ['a path that leaves by backslashes', POLICY, including('..\\x.toml'), 'outside'],
  ['a network path', POLICY, including('\\\\host\\x.toml'), 'absolute'],
  [
    'patterns that multiply with the servers',
    POLICY,
    listing('claude') +
      times(450, (n) => deny({ mcp: `*:t${n}` }) + server(`s${n}`, { command: 'x' })).join(''),
    'limit of 200000',
  ],
])('%s is refused', (_what, file, text, cause) => {
  const [first] = errorsOf(checkIn(folder({ [POLICY]: SOURCE, [file]: text })));
  expect(first).toMatchObject({ file, message: expect.stringContaining(cause) });
});

test('links to their own folder do not multiply what a pattern searches', () => {
  const project = folder({ [POLICY]: including('d/*/*/*/*/*/*.toml'), 'd/a.toml': NO_FORCE_PUSH });
  for (const name of times(50, (n) => `d/link-${n}`)) project.link(name, '.');
  expect(errorsOf(checkIn(project))).toMatchObject([{ check: 'rule-missing' }]);
});

describe('an edited lock', () => {
  function claiming(file, sha256, files, real) {
    const project = synced(SOURCE, files);
    const lock = project.json(LOCK);
    lock.files[file] = { whole: { sha256, real, for: ['- guard guard'] } };
    project.write(LOCK, lock);
    return project;
  }

  test("deletes nothing unforced through a link out of the harnesses' folders", () => {
    const project = claiming(
      '.checkrein/x',
      fingerprint('Hello'),
      { 'README.md': 'Hello' },
      'README.md',
    );
    project.link('.checkrein/x', '../README.md');
    expect(syncIn(project).status).toBe('refused');
    expect(project.read('README.md')).toBe('Hello');
  });

  test('deletes no settings file', () => {
    const project = claiming('.zed/settings.json', fingerprint('{}'), {
      '.zed/settings.json': '{}',
    });
    expect(syncIn(project, { force: true }).status).toBe('synced');
    expect(project.exists('.zed/settings.json')).toBe(true);
  });

  test("does not pass off a file of the team's as the guard's", () => {
    const project = claiming('.vscode/launch.json', '0', { '.vscode/launch.json': '{}' });
    expect(syncIn(project).status).toBe('refused');
  });

  test('with a record that serves nothing does not load', () => {
    const project = synced(SOURCE);
    const lock = project.json(LOCK);
    lock.files[CLAUDE].entries = [{ path: ['permissions', 'deny'], item: 'Bash(rm *)', for: [] }];
    project.write(LOCK, lock);
    expect(checkIn(project).status).toBe('failed');
  });

  test('with a path of any depth is passed over', () => {
    const project = claiming(`${'a/'.repeat(100_000)}.checkrein/x`, '0');
    expect(checkIn(project).status).toBe('clean');
  });
});

test.each([
  ['.mcp.json', CODEX],
  [CLAUDE, `../${LOCK}`],
  ['.gemini/policies/checkrein.toml', `../../${POLICY}`],
])('a link from %s to %s is not written through', (file, target) => {
  const source =
    listing('claude', 'codex', 'gemini') + NO_FORCE_PUSH + server('a', { command: 'x' });
  const project = folder({ [POLICY]: source });
  project.link(file, target);
  expect(syncIn(project).status).toBe('refused');
  expect(project.snapshot()).toEqual({ [POLICY]: source });
});

test('what a killed sync staged is cleared away by the next', () => {
  const project = synced(SOURCE);
  const before = project.snapshot();
  for (const file of [LOCK, CLAUDE]) project.write(`${file}.checkrein-tmp`, '{');
  syncIn(project);
  expect(project.snapshot()).toEqual(before);
});

const GUARDED = `${listing('claude', 'gemini')}guard = true\n${NO_FORCE_PUSH}`;

test('a sync that runs out of room leaves every file and folder as it was', () => {
  const project = folder({ [POLICY]: GUARDED, [CLAUDE]: { model: 'x' } });
  fs.mkdirSync(project.at('.gemini'));
  const state = () => [project.snapshot(), fs.readdirSync(project.root, { recursive: true })];
  const before = state();

  const script = `trap '' XFSZ; ulimit -f 20; exec node "$0" sync`;
  const options = { cwd: project.root, env: ENVIRONMENT, encoding: 'utf8' };
  const { status, stderr } = spawnSync('sh', ['-c', script, CLI], options);
  expect([status, stderr]).toEqual([2, expect.stringContaining('No file was changed.')]);
  expect(state()).toEqual(before);
});

test('a sync that is killed just after the guard is written is finished by the next', () => {
  const whole = folder({ [POLICY]: GUARDED });
  whole.sync();

  const killer = folder({
    'kill.cjs': `const fs = require('node:fs');
      const rename = fs.renameSync;
      fs.renameSync = (from, to) => {
        rename(from, to);
        if (to.endsWith('guard.mjs')) process.kill(process.pid, 'SIGKILL');
      };`,
  });
  const project = folder({ [POLICY]: GUARDED });
  const env = { NODE_OPTIONS: `--require ${killer.at('kill.cjs')}` };
  expect(project.run('sync', { env }).status).toBeNull();
  project.sync();
  expect(project.snapshot()).toEqual(whole.snapshot());
});
