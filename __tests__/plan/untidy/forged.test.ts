import { expect, test } from '@jest/globals';
import { tokenOf } from '../../../src/plan/documents/slot.js';
import { ask, listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { checkIn, CLAUDE, LOCK, POLICY, synced, syncIn } from './support.js';

const OPENCODE = '.opencode/opencode.json';
const CURSOR = '.cursor/cli.json';

/** Adds a record to the lock that calls somebody's own entry an auxiliary one of ours. */
function forge(project, harness, file, record) {
  const lock = project.json(LOCK);
  const entries = [{ ...record, auxiliary: true, for: [`${harness} rule `] }];
  project.write(LOCK, {
    ...lock,
    files: { ...lock.files, [file]: { ...lock.files[file], entries } },
  });
}

const item = (path, value) => ({ path, item: value });
const key = (path, value) => ({ path, key: tokenOf(value) });

test.each([
  [
    'claude',
    CLAUDE,
    { permissions: { deny: ['Bash(rm *)'] } },
    item(['permissions', 'deny'], 'Bash(rm *)'),
  ],
  ['claude', CLAUDE, { sandbox: { enabled: true } }, key(['sandbox', 'enabled'], true)],
  ['claude', '.gitattributes', '*.png binary\n', item([], '*.png binary')],
  ['gemini', '.gemini/settings.json', { policyPaths: ['team'] }, item(['policyPaths'], 'team')],
  [
    'cursor',
    CURSOR,
    { permissions: { allow: ['Shell(ls)'] } },
    key(['permissions', 'allow'], ['Shell(ls)']),
  ],
  [
    'opencode',
    'opencode.json',
    { permission: { bash: { 'rm *': 'deny' } } },
    key(['permission', 'bash', 'rm *'], 'deny'),
  ],
  [
    'opencode',
    OPENCODE,
    { permission: { 'bash *': { 'rm *': 'deny' } } },
    key(['permission', 'bash *', 'rm *'], 'deny'),
  ],
])('a forged auxiliary record takes nothing from %s in %s', (harness, file, content, record) => {
  for (const command of ['sync', 'remove']) {
    const project = synced(listing(harness) + NO_FORCE_PUSH, { [file]: content });
    const before = project.read(file);
    const written = synced(listing(harness), { [file]: content }).read(file);
    forge(project, harness, file, record);
    expect(project.run(command).status).toBe(0);
    expect(project.read(file)).toBe(command === 'sync' ? before : written);
  }
});

test('nor does it put a grant in the place of an entry', () => {
  const project = synced(listing('cursor'), { [CURSOR]: { permissions: { allow: [] } } });
  forge(project, 'cursor', CURSOR, {
    ...key(['permissions', 'allow'], []),
    previous: ['Shell(*)'],
  });
  syncIn(project);
  expect(project.read(CURSOR)).not.toContain('Shell');
});

const THEIR_DENY = { permission: { bash: { 'git push --force *': 'deny' } } };
const ASKING = listing('opencode') + ask({ command: ['git', 'push'] });

test('a deny that was repeated after an ask leaves with it', () => {
  const project = synced(ASKING, { 'opencode.json': THEIR_DENY });
  expect(project.read(OPENCODE)).toContain('--force');
  project.write(POLICY, listing('opencode'));
  syncIn(project);
  expect(project.exists(OPENCODE)).toBe(false);
});

test('once its original is gone, such a deny is reported, and `--force` removes it', () => {
  const project = synced(ASKING, { 'opencode.json': THEIR_DENY });
  project.write('opencode.json', {});
  const stale = {
    check: 'rule-stale',
    severity: 'warning',
    repairCommand: 'checkrein sync --force',
  };
  expect(checkIn(project).findings).toMatchObject([stale]);
  syncIn(project, { force: true });
  expect(project.read(OPENCODE)).not.toContain('--force');
});
