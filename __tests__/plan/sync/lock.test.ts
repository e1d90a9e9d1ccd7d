import { expect, test } from '@jest/globals';
import { diskWorkspace } from '../../../src/files/workspace/disk.js';
import { openProject } from '../../../src/plan/project/open.js';
import { changesWithLock, interimLock } from '../../../src/plan/lock/changes.js';
import { fingerprint } from '../../../src/files/workspace/fingerprint.js';
import { deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { folder, repository } from '../../support/repository.js';

const LOCK = 'checkrein.lock';

function synced(policy = listing('claude') + NO_FORCE_PUSH) {
  const project = repository({ 'checkrein.toml': policy });
  project.sync();
  return project;
}

test('a reformatted lock is left as it is', () => {
  const project = synced();
  project.write(LOCK, JSON.stringify(project.json(LOCK), null, '\t').replaceAll('\n', '\r\n'));
  const before = project.snapshot();
  project.sync();
  expect(project.snapshot()).toEqual(before);
});

test('merge conflict markers get their repair', () => {
  const project = synced();
  project.replace(LOCK, '  "shared"', '<<<<<<< HEAD\n=======\n>>>>>>> other\n  "shared"');
  expect(project.check()).toMatchObject({
    exit: 2,
    findings: [
      {
        check: 'policy-invalid',
        file: LOCK,
        line: 4,
        repair: expect.stringContaining('git checkout --ours'),
      },
    ],
  });
});

test("an older release never rewrites a newer one's files", () => {
  const project = synced();
  project.write(LOCK, { ...project.json(LOCK), release: '1.10.0' });
  expect(project.check()).toMatchObject({ exit: 0, findings: [{ check: 'update-available' }] });

  project.remove('.claude');
  expect(project.check()).toMatchObject({ exit: 1, changes: [] });
  expect(project.run('sync', '--force')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1.10.0'),
  });
});

test.each([
  '../outside.txt',
  '/etc/hostname',
  'src/index.ts',
  '.github/workflows/ci.yml',
  '.claude/../src/index.ts',
])('the lock cannot have %s deleted', (file) => {
  const project = synced();
  for (const victim of ['src/index.ts', '.github/workflows/ci.yml']) project.write(victim, 'kept');
  const whole = { sha256: fingerprint('kept'), for: ['- guard guard'] };
  project.write(LOCK, { ...project.json(LOCK), files: { [file]: { whole } } });

  const before = project.snapshot();
  expect(project.run('sync', '--force').status).toBe(2);
  expect(project.snapshot()).toEqual(before);
});

test('a link out of the project is neither read nor written', () => {
  const outside = folder({ 'settings.json': '{}' });
  const project = repository({ 'checkrein.toml': listing('claude') + NO_FORCE_PUSH });
  project.link('.claude', outside.root);
  expect(project.run('sync').status).toBe(1);
  expect(outside.snapshot()).toEqual({ 'settings.json': '{}' });
});

test('a sync that stops after any one write is finished by the next', () => {
  const harnesses = listing('claude', 'codex');
  const policy = harnesses + deny({ command: ['rm'] }) + server('a', { command: 'new' });
  const start = () => {
    const project = synced(harnesses + NO_FORCE_PUSH + server('a', { command: 'old' }));
    project.write('checkrein.toml', policy);
    return project;
  };
  const whole = start();
  const { workspace, lock, plan } = openProject(diskWorkspace(whole.root));
  const writes = [interimLock(workspace, lock, plan.lock()), ...changesWithLock(workspace, plan)];
  whole.sync();

  for (let done = 1; done < writes.length; done++) {
    const project = start();
    for (const { file, content } of writes.slice(0, done)) project.write(file, content);
    project.sync();
    expect(project.snapshot()).toEqual(whole.snapshot());
  }
});
