import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { diskWorkspace } from '../../../src/files/workspace/disk.js';
import { readLock } from '../../../src/plan/lock/read.js';
import { renderLock } from '../../../src/plan/lock/render.js';
import { deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { folder, repository, ROOT } from '../../support/repository.js';
import { LOCK, POLICY, synced } from '../untidy/support.js';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const byText = (left, right) => (left < right ? -1 : 1);
const lockOf = (project) => readLock(diskWorkspace(project.root));

/** Every fact that a lock holds, in no order. */
function factsOf({ files, shared, release }) {
  const spelt = (file, { owners, fields, adopted, auxiliary, ...record }) =>
    owners.map(({ harness, kind, name }) =>
      JSON.stringify([
        [file, harness, kind, name, adopted === true, auxiliary === true],
        [record.shape, record.path, record.value, record.identity, record.previous],
        [record.sha256, record.real, [...(fields ?? [])].map(String).sort(byText)],
      ]),
    );
  const facts = [...files].flatMap(([file, { entries, servers, whole, ...rest }]) => [
    JSON.stringify([file, rest]),
    ...[...entries, ...servers, ...(whole ? [whole] : [])].flatMap((one) => spelt(file, one)),
  ]);
  return { release, shared, facts: facts.sort(byText) };
}

test('every lock of 1.0.0 says the same after it is rewritten, in fewer bytes', () => {
  const unpacked = folder();
  const archive = fs.readFileSync(path.join(ROOT, 'fixtures/releases/1.0.0.tar.br'));
  execFileSync('tar', ['-xf', '-'], { cwd: unpacked.root, input: brotliDecompressSync(archive) });

  for (const variant of ['guarded', 'native', 'strict']) {
    const old = folder({}, unpacked.at(`${variant}/synced`));
    const { lock, problems } = lockOf(old);
    expect([old.json(LOCK).version, problems]).toEqual([1, []]);

    const rewritten = folder({ [LOCK]: renderLock(lock) });
    expect(rewritten.json(LOCK).version).toBe(2);
    expect(factsOf(lockOf(rewritten).lock)).toEqual(factsOf(lock));
    expect(rewritten.read(LOCK).length).toBeLessThan(old.read(LOCK).length);
  }
});

test("the lock grows in step with a rule's paths", () => {
  const [small, large] = [100, 400].map((count) => {
    const read = times(count, (n) => `config/service-${n}/secrets.json`);
    const harnesses = listing('claude', 'opencode', 'gemini', 'cursor', 'devin');
    return synced(harnesses + deny({ read })).read(LOCK).length;
  });
  expect(large).toBeLessThan(small * 4.2);
  expect(large).toBeLessThan(200_000);
});

test('a rule is recorded once for all folders, and apart where one folder differs', () => {
  const files = Object.fromEntries(times(3, (n) => [`packages/${n}/a.txt`, '']));
  const theirs = { permissions: { deny: ['Bash(rm *)'] } };
  const project = synced(
    `${listing('claude')}folders = ["packages/*"]\n${NO_FORCE_PUSH}${deny({ command: ['rm'] })}`,
    { ...files, 'packages/1/.claude/settings.json': theirs },
  );
  expect(project.read(LOCK).split('Bash(git push --force *)')).toHaveLength(2);

  project.run('remove');
  expect(Object.keys(project.snapshot()).filter((file) => file.includes('.claude'))).toEqual([
    'packages/1/.claude/settings.json',
  ]);
  expect(project.json('packages/1/.claude/settings.json')).toEqual(theirs);
});

test('a short lock cannot stand for millions of records', () => {
  const files = Object.fromEntries(times(2000, (n) => [`${n}/.claude/settings.json`, {}]));
  const places = { a: { inEveryFolder: '.claude/settings.json', path: ['permissions', 'deny'] } };
  const written = [['rule r', { a: times(501, String) }]];
  const project = folder({ [LOCK]: { version: 2, files, places, written } });
  expect(lockOf(project).problems[0].message).toContain('limit of 1,000,000 records');
});

const GUARDED = `${listing('claude', 'codex', 'gemini', 'opencode')}guard = true\n`;
const BASE =
  GUARDED +
  times(20, (n) => deny({ command: [`tool-${n}`] })).join('') +
  server('a', { command: 'x' });
const [OURS, THEIRS] = [deny({ command: ['git', 'clean'] }), deny({ command: ['git', 'gc'] })];

function guarded(policy) {
  const project = folder({ [POLICY]: policy });
  project.sync();
  return project;
}

test('the locks of two branches that each add a rule merge into the lock of both', () => {
  const locks = { base: '', ours: OURS, theirs: THEIRS };
  const sides = repository();
  for (const [side, rule] of Object.entries(locks))
    sides.write(side, guarded(BASE + rule).read(LOCK));
  sides.git('merge-file', 'ours', 'base', 'theirs');
  expect(sides.read('ours')).toBe(guarded(BASE + OURS + THEIRS).read(LOCK));
});

test('lines that come twice or out of order, as after a conflict, say the same', () => {
  const project = guarded(BASE);
  const lock = project.json(LOCK);
  project.write(LOCK, { ...lock, written: [...lock.written.toReversed(), ...lock.written] });
  expect(project.sync().stdout).toContain('Already in sync');

  project.write(POLICY, BASE.replace('tool-3', 'other'));
  expect(project.findings('rule-stale')).toHaveLength(4);
});

test('the drift of a rule with thousands of paths fits a small heap', () => {
  const read = times(4000, (n) => `config/service-${n}/secrets.json`);
  const project = folder({ [POLICY]: listing('claude') + deny({ read }) });
  const small = { env: { NODE_OPTIONS: '--max-old-space-size=200' }, input: '' };
  expect(project.run('check', small).status).toBe(1);
  expect(project.run('sync', small).status).toBe(0);
  project.write(POLICY, listing('claude'));
  expect(project.run('check', small).status).toBe(1);
});
