import { expect, test } from '@jest/globals';
import { drifted } from '../../support/github/scenario.js';

const PAGE = { raw: '<html><body>Sign in to the network</body></html>', type: 'text/html' };
const json = (raw) => ({ raw, type: 'application/json' });
const LASTING = { headers: { 'retry-after': '0' }, times: Infinity };

/** The clone is shallow, so the base has to be read from the API. */
async function pullRequest() {
  const world = await drifted();
  world.switchTo('feature');
  world.drift('kubectl', 'delete');
  return { world, run: () => world.onPullRequest('feature', { comment: true }) };
}

async function push() {
  const world = await drifted();
  return { world, run: () => world.on('push', { fix: true, issue: true, labels: 'agents' }) };
}

test.each([
  ['a push', push, ['git/get-ref', 'pulls/create', 'issues/create']],
  ['a pull request', pullRequest, ['git/get-blob', 'issues/create-comment']],
])(
  'on %s, no answer of the wrong shape costs the report',
  async (_, start, some) => {
    const sound = await (await start()).run();
    const requests = [...new Set(sound.requests.map(({ id }) => id))];
    expect(requests).toEqual(expect.arrayContaining(some));

    for (const id of requests) {
      const { world, run } = await start();
      world.github.inject(id, { ...json('{"unexpected": true}'), ...LASTING });
      const { outputs, summary } = await run();
      expect({ id, ...outputs }).toMatchObject({ id, errors: sound.outputs.errors, drift: 'true' });
      expect(summary).toContain('terraform destroy');
      // The next request may lack what this answer should have held, and is refused.
      world.github.violations.length = 0;
    }
  },
  120_000,
);

test.each([
  ['a web page', PAGE],
  ['half an answer', json('{"object": {"sh')],
  ['an empty answer', json('')],
  ['null', json('null')],
])('%s with status 200 is retried, and then named', async (_, fault) => {
  const { world, run } = await push();
  world.github.inject('git/get-ref', { ...fault, ...LASTING });
  const { status, outputs, summary, requests } = await run();
  expect({ status, ...outputs }).toMatchObject({ status: 1, errors: '1', drift: 'true' });
  expect(summary).toContain('A proxy may stand in the way');
  expect(requests.filter(({ id }) => id === 'git/get-ref')).toHaveLength(4);
});

test('a page in place of the answer to a write doubles nothing', async () => {
  const { world, run } = await push();
  world.github.inject('pulls/create', { ...PAGE, applied: true });
  expect((await run()).operation).toBe('created');
  expect(world.github.pulls).toHaveLength(1);
});

test('with fail: false, a fix-up pull request that GitHub refuses still fails a scan', async () => {
  const world = await drifted();
  expect((await world.on('push', { fail: false })).status).toBe(0);
  world.github.permissions = { contents: 'read', 'pull-requests': 'read' };
  const run = await world.on('push', { fix: true, fail: false });
  expect(run).toMatchObject({ status: 1, outputs: { errors: '1' } });
});
