import { expect, test } from '@jest/globals';
import { synced } from '../../support/github/scenario.js';
import { TOKEN } from '../../support/github/server.js';
import { folder } from '../../support/repository.js';

/** The project declares a server that writes down its environment and exits. */
async function withServer(env) {
  const seen = folder();
  const world = await synced({
    'server.cjs': 'require("fs").writeFileSync(process.argv[2], JSON.stringify(process.env));',
    'checkrein.toml': [
      'harnesses = ["claude"]',
      '[servers.broken]',
      'command = "node"',
      `args = ${JSON.stringify(['server.cjs', seen.at('env.json')])}`,
      `env = { ${env} }`,
    ].join('\n'),
  });
  return { world, seen };
}

test('a scan reports server-unhealthy, and the server gets no input and no token', async () => {
  const { world, seen } = await withServer(
    'REGION = "${REGION}", OUT = "${GITHUB_OUTPUT:-none}", COPY = "${GITHUB_TOKEN:-none}", LOGIN = "${LOGIN:-none}", TEAMS = "${TEAMS:-none}"',
  );
  const env = {
    REGION: 'eu',
    GITHUB_TOKEN: TOKEN,
    LOGIN: `Bearer ${TOKEN}`,
    TEAMS: 'of-the-approvers',
    ACTIONS_RUNTIME_TOKEN: 'of-the-runner',
  };
  const tokens = { 'policy-token': 'of-the-policy', 'approvers-token': 'of-the-approvers' };
  const run = await world.on('schedule', { probe: true, ...tokens }, { env });

  expect(run.status).toBe(1);
  expect(run.summary).toContain('server-unhealthy');
  expect(run.summary).not.toContain('Run this');
  expect(seen.json('env.json')).toMatchObject({ REGION: 'eu', OUT: 'none' });
  expect(seen.read('env.json')).not.toMatch(/of-the-|INPUT_|ACTIONS_/);
});

test('nothing is started on a pull request, in a merge queue or unasked', async () => {
  const { world, seen } = await withServer('');
  world.switchTo('feature');
  world.push();

  const pull = await world.onPullRequest('feature', { probe: true });
  expect(pull.summary).toContain('No server was probed');
  await world.onMergeGroup('feature', { probe: true });
  await world.on('pull_request', { probe: true });
  await world.on('workflow_run', { probe: true });
  await world.on(
    'push',
    { probe: true },
    { env: { GITHUB_REF: 'refs/heads/gh-readonly-queue/main/pr-1' } },
  );
  await world.on('schedule');
  expect(seen.exists('env.json')).toBe(false);
});
