import { expect, test } from '@jest/globals';
import { drifted, FIX_BRANCH, SETTINGS, synced } from '../../support/github/scenario.js';

const FIX = { fix: true };
const QUIET = { writes: [], operation: 'none' };

async function withOpenFix() {
  const world = await drifted();
  expect((await world.on('push', FIX)).operation).toBe('created');
  return { ...world, pull: world.github.pulls[0] };
}

const commitsAhead = (world) => world.remote.git('rev-list', '--count', `main..${FIX_BRANCH}`);

function editByHand(world, file = 'NOTES.md') {
  world.dev.write(file, 'By hand.\n');
  return world.push('By hand');
}

test('a clean repository gets no pull request, even with a token that only reads', async () => {
  const world = await synced();
  world.github.permissions = { contents: 'read' };
  expect(await world.on('push', FIX)).toMatchObject({ status: 0, annotations: [], ...QUIET });
});

test('the same fix again writes nothing, also after the base has moved on', async () => {
  const world = await withOpenFix();
  const again = await world.on('schedule', FIX);
  expect(again).toMatchObject({ ...QUIET, outputs: { 'pull-request-number': '1' } });

  editByHand(world);
  expect(await world.on('push', FIX)).toMatchObject(QUIET);
});

test('a changed fix updates the pull request, which never closes on the way', async () => {
  const world = await withOpenFix();
  world.drift('kubectl', 'delete');

  expect((await world.on('workflow_dispatch', FIX)).operation).toBe('updated');
  expect(world.github.pulls).toMatchObject([
    { state: 'open', body: expect.stringContaining('kubectl delete') },
  ]);
  expect(commitsAhead(world)).toBe('1');
  expect(world.checkout(FIX_BRANCH).check().exit).toBe(0);
});

test('a base that was rebased gets the fix rebuilt on it', async () => {
  const world = await withOpenFix();
  world.dev.git('commit', '--quiet', '--amend', '--message', 'Reworded');
  world.push();

  expect((await world.on('push', FIX)).operation).toBe('updated');
  expect(commitsAhead(world)).toBe('1');
});

test('drift that is gone closes it, and the same drift later opens another', async () => {
  const world = await withOpenFix();
  world.dev.sync();
  world.push();

  const closing = await world.on('push', FIX);
  expect(closing).toMatchObject({
    status: 0,
    operation: 'closed',
    outputs: { 'pull-request-number': '1' },
  });
  expect(world.pull.state).toBe('closed');
  expect(world.github.tip(FIX_BRANCH)).toBeUndefined();
  expect(await world.on('push', FIX)).toMatchObject(QUIET);

  world.dev.git('revert', '--no-commit', 'HEAD');
  world.push();
  expect((await world.on('push', FIX)).operation).toBe('created');
});

test.each([false, true])('a merged fix is no rejection (squashed: %s)', async (squash) => {
  const world = await withOpenFix();
  const before = world.github.tip('main');
  world.merge(world.pull, { squash });
  world.dev.git('checkout', before, '--', '.');
  world.push('Undo the fix');

  expect((await world.on('push', FIX)).operation).toBe('created');
  world.merge(world.github.pulls[1]);
  expect(world.checkout('main').check().exit).toBe(0);
});

test('each base has a branch of its own, and fix-branch names them', async () => {
  const world = await drifted();
  world.switchTo('release/1');
  world.push();

  const inputs = { ...FIX, 'fix-branch': 'bot/agents' };
  await world.on('push', inputs);
  await world.on('push', inputs, { branch: 'release/1' });
  expect(world.github.pulls.map(({ head, base }) => [head.ref, base.ref])).toEqual([
    ['bot/agents', 'main'],
    ['bot/agents--release/1', 'release/1'],
  ]);
});

const HAND_EDITS = {
  'added on top': (world) => editByHand(world),
  'amended into ours': (world) => {
    world.dev.write('NOTES.md', 'By hand.\n');
    world.dev.git('add', '--all');
    world.dev.git('commit', '--quiet', '--amend', '--no-edit');
  },
  'slipped in below ours': (world) => {
    const ours = world.dev.git('rev-parse', 'HEAD');
    world.dev.git('reset', '--quiet', '--hard', 'HEAD^');
    world.dev.commit('By hand');
    world.dev.git('cherry-pick', ours);
  },
};

test.each(Object.entries(HAND_EDITS))("a person's commit is kept: %s", async (_, edit) => {
  const world = await withOpenFix();
  world.switchTo(FIX_BRANCH);
  edit(world);
  world.dev.git('push', '--quiet', '--force', world.github.directory, 'HEAD');
  world.switchTo('main');

  world.drift('kubectl', 'delete');
  const changed = await world.on('push', FIX);
  expect(changed).toMatchObject(QUIET);
  expect(changed.summary).toContain('has a commit that checkrein did not make');

  world.dev.sync();
  world.push();
  expect(await world.on('push', FIX)).toMatchObject(QUIET);
  expect(world.pull.state).toBe('open');
});

test('a commit pushed while the run is under way is kept', async () => {
  const world = await withOpenFix();
  world.drift('kubectl', 'delete');
  world.switchTo(FIX_BRANCH);
  world.github.inject('git/create-commit', { before: () => editByHand(world) });

  const run = await world.on('push', FIX);
  expect(run.summary).toContain('moved during this run');
  expect(world.github.tip(FIX_BRANCH)).toBe(world.dev.git('rev-parse', 'HEAD'));
});

test.each([false, true])(
  "once a person's commit is merged, the branch is used again (squashed: %s)",
  async (squash) => {
    const world = await withOpenFix();
    world.switchTo(FIX_BRANCH);
    editByHand(world);
    world.merge(world.pull, { squash });
    world.drift('kubectl', 'delete');

    expect((await world.on('push', FIX)).operation).toBe('created');
    expect(commitsAhead(world)).toBe('1');
  },
);

test('a branch that checkrein never made is neither moved nor deleted', async () => {
  const world = await synced();
  world.switchTo('develop');
  editByHand(world);
  world.switchTo('main');
  const inputs = { ...FIX, 'fix-branch': 'develop' };

  expect(await world.on('push', inputs)).toMatchObject(QUIET);
  world.drift('kubectl', 'delete');
  expect(await world.on('push', inputs)).toMatchObject(QUIET);

  const onMain = await world.on('push', { ...FIX, 'fix-branch': 'main' });
  expect(onMain).toMatchObject(QUIET);
  expect(onMain.summary).toContain('names the default branch');
});

test('a fix that a person closed stays closed until the fix changes', async () => {
  const world = await withOpenFix();
  world.pull.state = 'closed';
  world.remote.git('branch', '--delete', '--force', FIX_BRANCH);

  const same = await world.on('schedule', FIX);
  expect(same).toMatchObject({ ...QUIET, outputs: { 'pull-request-number': '' } });
  expect(same.summary).toContain('A person closed');

  world.dev.replace(SETTINGS, '{', '{\n  "model": "unrelated",');
  world.push();
  expect(await world.on('schedule', FIX)).toMatchObject(QUIET);

  world.drift('kubectl', 'delete');
  expect((await world.on('schedule', FIX)).operation).toBe('created');
  expect(world.github.pulls.map(({ state }) => state)).toEqual(['closed', 'open']);
});
