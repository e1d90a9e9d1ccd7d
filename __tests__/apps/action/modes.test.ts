import { expect, test } from '@jest/globals';
import { scenario, SETTINGS } from '../../support/github/scenario.js';

const GOLDEN = '.agents/buddy-agent-harness/mcp.toml';
const ALL = { fix: true, update: true, comment: true, issue: true, 'report-file': 'report.json' };
const golden = (host) => `[servers.docs]\nurl = "https://${host}.example/"\n`;

async function pushed(files) {
  const world = await scenario(files);
  world.push();
  return world;
}

const buddy = () =>
  pushed({
    [GOLDEN]: golden('old'),
    '.cursor/mcp.json': { mcpServers: { docs: { url: 'https://old.example/' } } },
  });

test('with no policy it audits, offers init and writes nothing', async () => {
  const world = await pushed({ [SETTINGS]: { permissions: { deny: ['Write(.env)'] } } });
  const run = await world.on('schedule', ALL);
  expect(run).toMatchObject({ status: 0, writes: [], outputs: { drift: 'false', warnings: '1' } });
  expect(run.clone.json('report.json').mode).toBe('audit');
  expect(run.summary).toMatch(/There is no policy[^]*^node .* init$/m);
});

test("drift from another tool's source fails, and is left to that tool", async () => {
  const world = await buddy();
  world.dev.write(GOLDEN, golden('new'));
  world.push();

  const run = await world.on('schedule', ALL);
  expect(run).toMatchObject({ status: 1, writes: ['issues/create'], outputs: { drift: 'true' } });
  expect(run.clone.json('report.json').mode).toBe('foreign');
  expect(run.summary).toContain('There is no fix-up pull request. Another tool writes these');
  expect(run.summary).not.toMatch(/checkrein sync|What sync would/);
});

test("a pull request is compared with the base in another tool's source too", async () => {
  const world = await buddy();
  world.switchTo('feature');
  world.dev.write(GOLDEN, golden('new'));
  world.dev.replace('.cursor/mcp.json', 'old', 'new');
  world.push();

  const run = await world.onPullRequest('feature', ALL);
  expect(run).toMatchObject({
    status: 0,
    writes: ['issues/create-comment'],
    annotations: [{ title: 'policy-weakened', file: GOLDEN }],
  });
});
