import { describe, expect, test } from '@jest/globals';
import { denyCommand, drifted, POLICY, SETTINGS, synced } from '../../support/github/scenario.js';

const titles = ({ annotations }) => annotations.map(({ title }) => title);
const DESTROY = denyCommand('terraform', 'destroy');

/** The branch `feature` drops a rule and syncs, so it has no drift. */
async function weakened() {
  const world = await synced({ 'checkrein.toml': POLICY + DESTROY });
  world.switchTo('feature');
  world.dev.write('checkrein.toml', POLICY);
  world.dev.sync();
  world.push();
  return world;
}

test('pull_request_target is refused with the reason', async () => {
  const world = await drifted();
  const run = await world.on('pull_request_target', { fix: true, fail: false });
  expect(run).toMatchObject({ status: 1, requests: [] });
  expect(run.annotations[0].message).toContain('checks out the default branch');
});

test.each(['push', 'schedule', 'workflow_dispatch'])('%s asks GitHub nothing', async (event) => {
  const world = await drifted();
  expect(await world.on(event)).toMatchObject({ status: 1, requests: [] });
});

test('a tag gets no fix-up pull request', async () => {
  const world = await drifted();
  const run = await world.on('push', { fix: true }, { env: { GITHUB_REF: 'refs/tags/v1' } });
  expect(run.requests).toEqual([]);
  expect(run.summary).toContain('not on a branch');
});

test('a scan that checks out another branch or repository acts on that one', async () => {
  const world = await synced();
  const env = { GITHUB_SHA: world.github.tip('main') };
  world.switchTo('release');
  world.drift('terraform', 'destroy');
  const clone = world.checkout('release');
  clone.git('checkout', '--quiet', '-B', 'release');

  await world.on('schedule', { fix: true, issue: true }, { clone, env });
  expect(world.github.pulls).toMatchObject([{ base: { ref: 'release' } }]);
  expect(world.github.issues).toEqual([]);

  clone.git('remote', 'add', 'origin', `${world.github.serverUrl}/acme/other`);
  await world.on('schedule', { 'report-file': 'report.json' }, { clone, env });
  expect(clone.json('report.json').repository).toBe('acme/other');
});

describe('the base, on a shallow checkout with no git credentials', () => {
  test.each(['onPullRequest', 'onMergeGroup'])('%s: a dropped rule is reported', async (event) => {
    const world = await weakened();
    world.github.permissions = { contents: 'read' };
    const run = await world[event]('feature', { 'fail-on': 'policy-weakened' });

    expect(titles(run)).toEqual(['policy-weakened']);
    expect(run).toMatchObject({ status: 1, outputs: { drift: 'false' } });
    expect(run.summary).toContain('terraform destroy');
  });

  test('only what the clone lacks is downloaded, each object once', async () => {
    const world = await synced({ 'src/a.js': '1' });
    world.switchTo('feature');
    world.dev.write('src/a.js', '2');
    world.push();
    const { requests } = await world.onPullRequest('feature');
    // The root, and `src`, from which a session's own settings may have been deleted.
    expect(requests.map(({ id }) => id)).toEqual([
      'git/get-commit',
      'git/get-tree',
      'git/get-tree',
    ]);
  });

  test('deleting the policy counts', async () => {
    const world = await synced();
    world.switchTo('feature');
    expect(world.dev.run('remove').status).toBe(0);
    world.dev.git('rm', '--quiet', '--force', '--ignore-unmatch', 'checkrein.toml');
    world.push();
    expect(titles(await world.onPullRequest('feature'))).toContain('policy-weakened');
  });

  test("it is the test merge's parent, when the event names an older one", async () => {
    const world = await weakened();
    const baseSha = world.github.tip('main');
    world.merge({ base: { ref: 'main' }, head: { ref: 'feature' } });
    world.switchTo('other');
    world.push();
    expect(titles(await world.onPullRequest('other', {}, { baseSha }))).toEqual([]);
  });

  test('with the head checked out, a rule that the base has gained is not taken as dropped', async () => {
    const world = await synced();
    world.switchTo('feature');
    world.push();
    world.switchTo('main');
    world.drift('terraform', 'destroy');
    expect(
      titles(await world.onPullRequest('feature', {}, { clone: world.checkout('feature') })),
    ).toEqual([]);
  });

  test('a base that cannot be read is lookup-failed, with the permission', async () => {
    const world = await weakened();
    world.github.permissions = {};
    const run = await world.onPullRequest('feature');
    expect(titles(run)).toEqual(['lookup-failed']);
    expect(run.summary).toContain('`contents: read`');
  });

  test('only-new passes what the base already has, and fails what it does not', async () => {
    const world = await drifted();
    world.switchTo('feature');
    world.push();
    expect((await world.onPullRequest('feature')).status).toBe(1);
    const passed = await world.onPullRequest('feature', { 'only-new': true });
    expect(passed.status).toBe(0);
    expect(passed.summary).toContain('Already in the base');

    world.drift('kubectl', 'delete');
    expect((await world.onPullRequest('feature', { 'only-new': true })).status).toBe(1);
  });
});

test('an annotation is on the line of the head, where the test merge has moved it', async () => {
  const settings = { model: 'a', env: { A: '1', B: '2', C: '3' } };
  const world = await synced({ [SETTINGS]: settings });
  world.switchTo('feature');
  world.dev.replace(SETTINGS, '"Bash(git push --force *)"', '');
  world.push();
  const line =
    world.dev
      .read(SETTINGS)
      .split('\n')
      .findIndex((text) => text.includes('"deny"')) + 1;

  world.switchTo('main');
  world.dev.replace(SETTINGS, '{', '{\n  "theme": "dark",\n  "language": "en",');
  world.push();

  const run = await world.onPullRequest('feature');
  expect(run.annotations).toMatchObject(
    ['error', 'warning'].map((name) => ({ name, file: SETTINGS, line: String(line) })),
  );
  expect(run.summary).toContain(`${SETTINGS}:${line + 2}`);
});

test.each(['pull_request', 'merge_group'])(
  '%s with a payload that names no base is still checked, and writes nothing',
  async (event) => {
    const world = await drifted();
    const run = await world.on(event, { fix: true, comment: true, issue: true });
    expect(run).toMatchObject({ status: 1, requests: [] });
    expect(run.annotations.map(({ title }) => title)).toEqual([
      'rule-missing (claude)',
      'lookup-failed',
    ]);
  },
);
