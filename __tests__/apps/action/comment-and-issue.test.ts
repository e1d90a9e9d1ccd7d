import { describe, expect, test } from '@jest/globals';
import { drifted, POLICY, scenario, synced } from '../../support/github/scenario.js';

const STRANGER = { login: 'stranger', type: 'User' };

describe('comment', () => {
  const COMMENT = { comment: true };

  async function withBranch() {
    const world = await synced();
    world.switchTo('feature');
    world.drift('terraform', 'destroy');
    return world;
  }

  test('one comment is posted, left alone while it is true, and edited when it is not', async () => {
    const world = await withBranch();
    await world.onPullRequest('feature', COMMENT);
    expect(world.github.comments).toMatchObject([
      { number: 900, body: expect.stringContaining('rule-missing') },
    ]);
    expect((await world.onPullRequest('feature', COMMENT)).writes).toEqual([]);

    world.dev.sync();
    world.push();
    expect((await world.onPullRequest('feature', COMMENT)).writes).toEqual([
      'issues/update-comment',
    ]);
    expect(world.github.comments[0].body).not.toContain('rule-missing');
  });

  test('a pull request with nothing to report gets none', async () => {
    const world = await withBranch();
    world.dev.sync();
    world.push();
    expect(await world.onPullRequest('feature', COMMENT)).toMatchObject({ status: 0, writes: [] });
  });

  test.each([
    ['a bot', { login: 'github-actions[bot]', type: 'Bot' }],
    ['a personal token', { login: 'maintainer', type: 'User' }],
  ])('%s finds its own on a later page, behind copies that others pasted', async (_, user) => {
    const world = await withBranch();
    const { comments } = Object.assign(world.github, { user });
    await world.onPullRequest('feature', COMMENT);
    const [ours] = comments;
    const copy = (_, index) => ({ ...ours, id: 10 + index, user: STRANGER });
    comments.unshift(...Array.from({ length: 230 }, copy));

    world.drift('kubectl', 'delete');
    await world.onPullRequest('feature', COMMENT);
    expect(comments.filter(({ body }) => body.includes('kubectl'))).toEqual([ours]);
    expect(comments).toHaveLength(231);
  });

  test.each([true, false])(
    'a retry posts no second one (the first arrived: %s)',
    async (applied) => {
      const world = await withBranch();
      world.github.inject('issues/create-comment', { status: 502, applied });
      await world.onPullRequest('feature', COMMENT);
      expect(world.github.comments).toHaveLength(1);
    },
  );

  test.each(['issues/create-comment', 'issues/update-comment'])(
    'a failure at %s is made good by the next run',
    async (id) => {
      const world = await withBranch();
      world.github.inject(id, { status: 400 });
      await world.onPullRequest('feature', COMMENT);
      world.drift('kubectl', 'delete');
      await world.onPullRequest('feature', COMMENT);
      await world.onPullRequest('feature', COMMENT);
      expect(world.github.comments).toMatchObject([{ body: expect.stringContaining('kubectl') }]);
    },
  );

  test('a token that cannot comment gives a warning, and does not fail a passing check', async () => {
    const world = await synced();
    world.switchTo('feature');
    world.dev.write('.mcp.json', { mcpServers: { extra: { command: 'extra' } } });
    world.push();
    world.github.permissions = { contents: 'read', 'pull-requests': 'read' };

    const run = await world.onPullRequest('feature', COMMENT, { fork: true });
    expect(run.status).toBe(0);
    expect(run.summary).toContain('`pull-requests: write`');
  });
});

describe('issue', () => {
  const ISSUE = { issue: true };

  test('one issue is opened, kept current, and closed when the repository is clean', async () => {
    const world = await drifted();
    const { issues } = world.github;
    await world.on('schedule', ISSUE);
    expect((await world.on('schedule', ISSUE)).writes).toEqual([]);

    world.drift('kubectl', 'delete');
    await world.on('schedule', ISSUE);
    expect(issues).toMatchObject([{ state: 'open', body: expect.stringContaining('kubectl') }]);

    world.dev.sync();
    world.push();
    await world.on('schedule', ISSUE);
    expect(issues).toMatchObject([{ state: 'closed', state_reason: 'completed' }]);
    expect((await world.on('schedule', ISSUE)).writes).toEqual([]);
  });

  test('it is found behind pages of newer issues', async () => {
    const world = await drifted();
    await world.on('schedule', ISSUE);
    const other = (_, index) => ({ number: 2 + index, state: 'open', body: null, user: STRANGER });
    world.github.issues.push(...Array.from({ length: 150 }, other));
    expect((await world.on('schedule', ISSUE)).writes).toEqual([]);
  });

  test('a clean run on another branch does not close it', async () => {
    const world = await drifted();
    await world.on('schedule', ISSUE);
    world.switchTo('feature');
    world.dev.sync();
    world.push();

    expect((await world.on('push', ISSUE, { branch: 'feature' })).writes).toEqual([]);
    expect((await world.onPullRequest('feature', ISSUE)).writes).toEqual([]);
  });

  test('a clean step does not close the issue of a step with another path', async () => {
    const world = await scenario({ 'a/checkrein.toml': POLICY, 'b/README.md': '' });
    world.push();
    await world.on('schedule', { ...ISSUE, path: 'a' });
    await world.on('schedule', { ...ISSUE, path: 'b' });
    expect(world.github.issues).toMatchObject([{ state: 'open' }]);
  });
});

test('a second scan with the same fix and the same issue writes nothing', async () => {
  const world = await drifted();
  const inputs = { fix: true, issue: true };
  expect((await world.on('schedule', inputs)).writes).toContain('issues/create');
  expect((await world.on('schedule', inputs)).writes).toEqual([]);
});
