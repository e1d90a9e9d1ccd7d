import fs from 'node:fs';
import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ENVIRONMENT, folder, ROOT } from './support/repository.js';

const project = folder({}, ROOT);

test("the Action's description fits the Marketplace", () => {
  expect(parse(project.read('action.yml')).description.length).toBeLessThan(125);
});

test.each([
  '.github/workflows/check.yml',
  'examples/workflows/check.yml',
  'examples/workflows/review.yml',
])('%s can be a required workflow', (file) =>
  expect(project.read(file)).not.toContain('cancel-in-progress'),
);

/** Stands in for `gh` on a repository whose releases are immutable. */
const GH = `#!/bin/sh
case "$2" in
  view) cat draft ;;
  create) case "$*" in *--draft*) echo true ;; *) echo false ;; esac >draft ;;
  upload) [ "$(cat draft)" = true ] && echo "$4" >>assets ;;
  edit) echo false >draft ;;
esac
`;

test('a release gets its tarball before it is published, and may be run again', () => {
  const { steps } = parse(project.read('.github/workflows/release.yml')).jobs.publish;
  const { run } = steps.find((step) => step.run?.includes('gh release'));
  const runner = folder({ 'bin/gh': GH, 'bin/npm': '#!/bin/sh\necho checkrein.tgz\n' });
  for (const program of ['bin/gh', 'bin/npm']) fs.chmodSync(runner.at(program), 0o755);
  const env = { PATH: `${runner.at('bin')}:${ENVIRONMENT.PATH}`, GITHUB_REF_NAME: 'v1.2.3' };
  const release = () => spawnSync('bash', ['-ec', run], { cwd: runner.root, env }).status;

  expect([release(), release()]).toEqual([0, 0]);
  expect(runner.snapshot()).toMatchObject({ draft: 'false\n', assets: 'checkrein.tgz\n' });
});
