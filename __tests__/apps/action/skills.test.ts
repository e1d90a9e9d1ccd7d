import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { COPY, policy, skillFile, SOURCE } from '../../policy/skills/support.js';
import { FIX_BRANCH, scenario } from '../../support/github/scenario.js';

test('the fix-up pull request holds a skill’s binary files and run bits, and drops an extra file', async () => {
  const world = await scenario({
    'checkrein.toml': policy(),
    [`${SOURCE}/SKILL.md`]: skillFile('tools: readonly'),
    [`${SOURCE}/logo.png`]: Uint8Array.of(0x89, 0xff, 0x0d, 0x0a, 0),
    [`${SOURCE}/run.sh`]: 'echo\n',
    [`${SOURCE}/empty`]: '',
    [`${COPY}/run.sh`]: 'echo\n',
    [`${COPY}/extra.md`]: 'Extra\n',
  });
  fs.chmodSync(world.dev.at(`${SOURCE}/run.sh`), 0o755);
  world.push();

  const run = await world.on('push', { fix: true });
  expect(run.outputs['pull-request-operation']).toBe('created');

  // Each row is a mode, a blob and a name.
  const rows = (folder) =>
    world.remote
      .git('ls-tree', `${FIX_BRANCH}:${folder}`)
      .split('\n')
      .filter((row) => !row.endsWith('SKILL.md'));
  expect(rows(COPY)).toEqual(rows(SOURCE));
  expect(rows(COPY).at(-1)).toMatch(/^100755 .*run\.sh$/);
  expect(world.checkout(FIX_BRANCH).check()).toMatchObject({ exit: 0, changes: [] });
});
