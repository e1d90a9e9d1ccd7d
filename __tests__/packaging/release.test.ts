import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { RELEASE } from '../../src/lib/release.js';
import { fingerprint } from '../../src/files/workspace/fingerprint.js';
import { ENVIRONMENT, folder, repository, ROOT } from '../support/repository.js';

const RECORD = 'src/plan/compile/released.ts';
const ours = folder({}, ROOT);

/** A project that is released as checkrein is. Its bundler copies two programs into dist/. */
function project() {
  const copy = "fs.cpSync('programs', 'dist/vendored', { recursive: true })";
  const scripts = {
    bundle: `node -e "${copy}"`,
    version: ours.json('package.json').scripts.version,
  };
  const repo = repository({
    'package.json': { name: 'example', version: '8.0.0', scripts },
    'programs/guard.mjs': 'first guard\n',
    'programs/contract-server.mjs': 'server\n',
  });
  for (const file of [RECORD, 'src/lib/release.ts', 'scripts/release.mjs'])
    repo.write(file, ours.read(file));
  repo.commit();

  const run = (command, ...args) =>
    spawnSync(command, args, { cwd: repo.root, env: ENVIRONMENT, encoding: 'utf8' });
  return {
    ...repo,
    release: (...args) => run('npm', 'version', ...args),
    verify: (tag) => run('node', 'scripts/release.mjs', 'verify', tag),
  };
}

test('the release in the code is the version of the package', () => {
  expect(RELEASE).toBe(ours.json('package.json').version);
});

test('each release adds its programs to the record, and a rebuild between releases adds none', () => {
  const repo = project();
  expect(repo.release('minor').status).toBe(0);
  for (const guard of ['unreleased guard\n', 'second guard\n']) {
    repo.write('programs/guard.mjs', guard);
    repo.write('dist/vendored/guard.mjs', guard);
    repo.commit();
  }
  expect(repo.release('minor').status).toBe(0);

  const record = repo.git('show', `v8.2.0:${RECORD}`);
  expect(record).toContain(fingerprint('first guard\n'));
  expect(record).toContain(fingerprint('second guard\n'));
  expect(record).not.toContain(fingerprint('unreleased guard\n'));
  expect(repo.git('show', 'v8.2.0:src/lib/release.ts')).toContain("RELEASE = '8.2.0'");
  expect(repo.verify('v8.2.0').status).toBe(0);
});

test("a release fails when an earlier one's entry is gone", () => {
  const repo = project();
  repo.release('minor');
  repo.write(RECORD, ours.read(RECORD));
  repo.commit();
  repo.release('minor');

  const { status, stderr } = repo.verify('v8.2.0');
  expect(status).toBe(1);
  expect(stderr).toContain("'8.1.0': {");
});

test('a tag made by hand fails, and a released version cannot be recorded again', () => {
  const repo = project();
  repo.release('minor');
  repo.git('tag', 'v8.1.1');
  expect(repo.verify('v8.1.1').stderr).toContain('not the version in package.json');
  expect(repo.release('8.1.0', '--allow-same-version').stderr).toContain('already released');
});
