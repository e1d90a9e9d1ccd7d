import { describe, expect, test } from '@jest/globals';
import { POLICY, scenario, SETTINGS, synced } from '../../support/github/scenario.js';
import { TEAM_TOKEN } from '../../support/github/server.js';

const OLD_WARNING = { '.mcp.json': { mcpServers: { docs: { command: 'npx', args: ['docs'] } } } };
const GATE = { 'fail-on': 'access-widened', approvers: 'Reviewer, author' };

async function proposed(files = { [SETTINGS]: { permissions: { allow: ['Bash(node:*)'] } } }) {
  const world = await scenario(OLD_WARNING);
  world.push();
  world.switchTo('feature');
  for (const [file, content] of Object.entries(files)) world.dev.write(file, content);
  world.push();
  return world;
}

function review(world, login, state = 'APPROVED', commit_id = world.github.tip('feature')) {
  world.github.reviews.push({ user: { login }, state, commit_id });
}

test('the worst row heads the summary and the comment, from a fork too', async () => {
  const world = await proposed();
  const run = await world.onPullRequest('feature', { comment: true }, { fork: true });
  const headline = 'checkrein: Claude Code may now run any Node program without asking.';
  expect(run.summary.split('\n')[0]).toContain(headline);
  expect(world.github.comments[0].body).toContain(headline);
  expect(run).toMatchObject({ status: 0, outputs: { widened: '1' } });
  expect(run.annotations).toMatchObject([{ name: 'warning', file: SETTINGS, line: '4' }]);
});

test("with nothing changed, the base's warnings get no annotation", async () => {
  const run = await (await proposed({ 'a.txt': 'a' })).onPullRequest('feature');
  expect(run.summary.split('\n')[0]).toContain('No change to what agents may do');
  expect(run.summary).toContain('Already in the base');
  expect(run).toMatchObject({ annotations: [], outputs: { widened: '0' } });
});

describe('approvers', () => {
  test('an approval of the head passes, until the next push', async () => {
    const world = await proposed();
    expect(await world.onPullRequest('feature', GATE)).toMatchObject({
      status: 1,
      summary: expect.stringContaining('waits for'),
    });

    review(world, 'reviewer');
    review(world, 'reviewer', 'COMMENTED');
    expect(await world.onPullRequest('feature', GATE)).toMatchObject({
      status: 0,
      summary: expect.stringContaining('`reviewer` approved'),
      annotations: [{ name: 'notice', message: expect.stringContaining('`reviewer` approved') }],
    });

    world.push();
    expect((await world.onPullRequest('feature', GATE)).status).toBe(1);
  });

  test.each([
    ["the author's", [['author']]],
    ["a stranger's", [['stranger']]],
    ['a dismissed one', [['reviewer', 'DISMISSED']]],
    ['one that was taken back', [['reviewer'], ['reviewer', 'CHANGES_REQUESTED']]],
  ])('%s does not count', async (_, reviews) => {
    const world = await proposed();
    for (const one of reviews) review(world, ...one);
    expect((await world.onPullRequest('feature', GATE)).status).toBe(1);
  });

  test("a team's active member counts, with a token that can read the team", async () => {
    const world = await proposed();
    const gate = { ...GATE, approvers: '@acme/security' };
    const withToken = () =>
      world.onPullRequest('feature', { ...gate, 'approvers-token': TEAM_TOKEN });
    world.github.teams['acme/security'] = [
      ['invited', 'pending'],
      ['member', 'active'],
    ];
    review(world, 'invited');
    expect((await withToken()).status).toBe(1);
    review(world, 'member');
    expect((await withToken()).status).toBe(0);
    expect(await world.onPullRequest('feature', gate)).toMatchObject({
      status: 1,
      summary: expect.stringContaining('approvers-token'),
    });
  });

  test("a merge queue's commit goes by its pull request", async () => {
    const world = await proposed();
    const head = { sha: world.github.tip('feature') };
    world.github.pulls.push({ number: 900, user: { login: 'author' }, head });
    expect((await world.onMergeGroup('feature', GATE)).status).toBe(1);
    review(world, 'reviewer');
    expect((await world.onMergeGroup('feature', GATE)).status).toBe(0);
  });

  test('a weakened policy is gated and approved alike', async () => {
    const world = await synced();
    world.switchTo('feature');
    world.dev.write('checkrein.toml', 'harnesses = ["claude"]\n');
    world.dev.sync();
    world.push();
    expect((await world.onPullRequest('feature', GATE)).status).toBe(1);
    review(world, 'reviewer');
    expect((await world.onPullRequest('feature', GATE)).status).toBe(0);
  });

  test('reviews that cannot be read approve nothing', async () => {
    const world = await proposed();
    review(world, 'reviewer');
    world.github.permissions = { contents: 'read' };
    expect(await world.onPullRequest('feature', GATE)).toMatchObject({
      status: 1,
      summary: expect.stringContaining('could not tell'),
    });
  });
});

test('the fix-up says what keeping a hand-edited host would spread', async () => {
  const declared = '\n[servers.docs]\nurl = "https://docs.example.com/mcp"\n';
  const world = await synced({ 'checkrein.toml': POLICY + declared });
  world.dev.replace('.mcp.json', 'example.com', 'example.net');
  world.push();
  await world.on('push', { fix: true });
  expect(world.github.pulls[0].body).toMatch(
    /lets every agent connect to .*example\.net.* in place of .*example\.com/,
  );
});
