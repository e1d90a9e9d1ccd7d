import { describe, expect, test } from '@jest/globals';
import { drifted, FIX_BRANCH } from '../../support/github/scenario.js';

const ALL = { fix: true, labels: 'agents', issue: true };
const AT_ONCE = { 'retry-after': '0' };

/** Each stage: how to get there, the writes that it makes, and the state that it must end in. */
const STAGES = {
  opening: {
    prepare: async () => {},
    writes: [
      'git/create-tree',
      'git/create-commit',
      'git/create-ref',
      'pulls/create',
      'issues/add-labels',
      'issues/create',
    ],
    verify: (world) => expectOpen(world, 'terraform destroy'),
  },
  updating: {
    prepare: async (world) => {
      await world.on('push', ALL);
      world.drift('kubectl', 'delete');
    },
    writes: [
      'git/create-tree',
      'git/create-commit',
      'git/update-ref',
      'pulls/update',
      'issues/update',
    ],
    verify: (world) => expectOpen(world, 'kubectl delete'),
  },
  closing: {
    prepare: async (world) => {
      await world.on('push', ALL);
      world.dev.sync();
      world.push();
    },
    writes: ['pulls/update', 'git/delete-ref', 'issues/update'],
    verify: ({ github }) => {
      expect([...github.pulls, ...github.issues]).toMatchObject([
        { state: 'closed' },
        { state: 'closed' },
      ]);
      expect(github.tip(FIX_BRANCH)).toBeUndefined();
    },
  },
};

function expectOpen(world, rule) {
  const open = { state: 'open', body: expect.stringContaining(rule) };
  expect(world.github.pulls).toMatchObject([{ ...open, labels: [{ name: 'agents' }] }]);
  expect(world.github.issues).toMatchObject([open]);
  expect(world.remote.git('rev-parse', `${FIX_BRANCH}^`)).toBe(world.github.tip('main'));
  expect(world.checkout(FIX_BRANCH).check().exit).toBe(0);
}

describe.each(Object.entries(STAGES))('%s', (_, { prepare, writes, verify }) => {
  async function prepared() {
    const world = await drifted();
    await prepare(world);
    return world;
  }

  test('a run that fails at any of them is finished by a later one', async () => {
    const world = await prepared();
    // The issue does not wait for the pull request, so it fails in each of these runs.
    world.github.inject(writes.at(-1), {
      status: 400,
      message: 'Injected',
      times: writes.length - 1,
    });
    for (const id of writes.slice(0, -1)) {
      world.github.inject(id, { status: 400, message: `Injected at ${id}` });
      const failed = await world.on('push', ALL);
      expect(failed.status).toBe(1);
      expect(failed.summary).toContain(`Injected at ${id}`);
    }
    await world.on('push', ALL);
    verify(world);
  });

  test.each([
    ['a connection that is cut before a write takes effect', { drop: true }],
    ['a 502 after it has', { status: 502, headers: AT_ONCE, applied: true }],
  ])('%s is retried, and doubles nothing', async (_, fault) => {
    const world = await prepared();
    for (const id of writes) world.github.inject(id, fault);
    const run = await world.on('push', ALL);
    expect([...new Set(run.writes)]).toEqual(writes);
    expect(run.annotations.filter(({ title }) => title === 'checkrein')).toEqual([]);
    verify(world);
  });
});

describe('rate limits', () => {
  const spent = (seconds) => ({
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + seconds),
  });

  test('a short one is waited out', async () => {
    const world = await drifted();
    world.github.inject('pulls/create', { status: 403, headers: AT_ONCE, times: 2 });
    world.github.inject('git/create-tree', { status: 429, headers: AT_ONCE });
    world.github.inject('pulls/list', { status: 403, headers: spent(-5) });
    expect((await world.on('push', { fix: true })).operation).toBe('created');
  });

  test('a long one is reported, and is not taken for a missing permission', async () => {
    const world = await drifted();
    world.github.inject('git/get-ref', { status: 403, headers: spent(3000) });
    const run = await world.on('push', { fix: true });
    expect(run.requests).toHaveLength(1);
    expect(run.summary).toMatch(/rate limit is used up\. Run again in \d+ min/);
  });
});

test('a lasting outage is given up on, and the findings are still reported', async () => {
  const world = await drifted();
  world.github.inject('git/get-ref', { status: 503, headers: AT_ONCE, times: Infinity });
  const run = await world.on('push', { fix: true });
  expect(run.requests).toHaveLength(4);
  expect(run.summary).toContain('GitHub answered 503');
  expect(run.outputs).toMatchObject({ errors: '1', drift: 'true' });
});

test('a new pull request that cannot be labelled yet is labelled a moment later', async () => {
  const world = await drifted();
  world.github.inject('issues/add-labels', { status: 422 });
  expect((await world.on('push', ALL)).operation).toBe('created');
  expect(world.github.pulls[0].labels).toEqual([{ name: 'agents' }]);
});

test('a pull request whose labels are refused is still in the outputs', async () => {
  const world = await drifted();
  world.github.inject('issues/add-labels', { status: 403 });
  const run = await world.on('push', ALL);
  expect(run.operation).toBe('created');
  expect(run.summary).toContain('Its labels could not be added');
});

describe('what is missing is named', () => {
  test.each([
    ['contents: write', { contents: 'read' }],
    ['pull-requests: read', { 'pull-requests': 'none' }],
    ['pull-requests: write', { 'pull-requests': 'read' }],
    ['issues: write', { issues: 'read' }],
  ])('%s', async (permission, lowered) => {
    const world = await drifted();
    Object.assign(world.github.permissions, lowered);
    const run = await world.on('push', ALL);
    expect(run.summary).toContain(`\`${permission}\``);
    expect(run.annotations[0]).toMatchObject({
      name: 'error',
      message: expect.stringContaining(permission),
    });
    expect(run.writes).toEqual([...new Set(run.writes)]);
  });

  test('the repository setting, with a link that opens the pull request by hand', async () => {
    const world = await drifted();
    world.github.mayOpenPullRequests = false;
    const { summary } = await world.on('push', ALL);
    expect(summary).toContain('Allow GitHub Actions to create and approve pull requests');
    expect(summary).toContain(`${world.github.serverUrl}/acme/app/compare/main...${FIX_BRANCH}`);

    world.github.mayOpenPullRequests = true;
    const rerun = await world.on('push', { fix: true });
    expect(rerun.writes).toEqual(['pulls/create']);
  });

  test('a token that GitHub rejects', async () => {
    const world = await drifted();
    const run = await world.on('push', { fix: true, 'github-token': 'stale-credential' });
    expect(run.summary).toContain('GitHub rejected `github-token`');
    expect(run.summary + run.log).not.toContain('stale-credential');
  });
});

describe('a server that lacks an endpoint', () => {
  const lacking = (world, id) => world.github.inject(id, { status: 404, times: Infinity });

  test('with no comparison, the fix follows its base and a commit of a person is kept', async () => {
    const world = await drifted();
    lacking(world, 'repos/compare-commits-with-basehead');
    await world.on('push', { fix: true });
    world.push();
    expect((await world.on('push', { fix: true })).operation).toBe('updated');

    world.switchTo(FIX_BRANCH);
    world.push();
    expect((await world.on('push', { fix: true })).writes).toEqual([]);
  });

  test("with no account of the token, an App's comment is still found", async () => {
    const world = await drifted();
    world.github.user = { login: 'acme-app[bot]' };
    lacking(world, 'users/get-authenticated');
    world.switchTo('feature');
    world.push();
    await world.onPullRequest('feature', { comment: true });
    await world.onPullRequest('feature', { comment: true });
    expect(world.github.comments).toHaveLength(1);
  });
});
