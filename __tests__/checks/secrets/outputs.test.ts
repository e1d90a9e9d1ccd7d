import { describe, expect, test } from '@jest/globals';
import { githubToken, leaks, opaque } from '../../support/credentials.js';
import { denyCommand, POLICY, scenario, SETTINGS, synced } from '../../support/github/scenario.js';
import { CENTRAL, READER, withSharedPolicy } from '../../support/github/shared-policy.js';
import { repository } from '../../support/repository.js';
import { DESTROY, follower, PATH, publisher, tuffPolicy } from '../shared-policies/support.js';

const [TOKEN, KEY] = [githubToken(), opaque('key')];
const shown = (text) => [TOKEN, KEY].flatMap((secret) => leaks(text, secret));

const SERVER =
  '[servers.db]\ncommand = "node"\nargs = ["db.js"]\nenv = { API_KEY = "${API_KEY}" }\n';
const WITH_SECRETS = SERVER.replace('${API_KEY}', KEY).replace('"db.js"', `"db.js", "${TOKEN}"`);
/** It fails, and says all that it was given. */
const TALKER = 'console.error("Error", process.argv, process.env.API_KEY); process.exit(1);';
const entry = { command: 'node', args: ['db.js', TOKEN], env: { API_KEY: KEY } };

const SHARED = {
  'a reason': `${DESTROY}reason = "Ask for ${TOKEN}"\n`,
  'a comment': `${DESTROY}# ${TOKEN}\n`,
  'a rule': denyCommand('login', TOKEN),
  'a broken line': `${DESTROY}token = "${TOKEN}\n`,
};

describe('the Action shows no secret', () => {
  const INPUTS = {
    fix: true,
    update: true,
    comment: true,
    issue: true,
    probe: true,
    'policy-token': READER,
    'report-file': 'report.json',
    'sarif-file': 'report.sarif',
  };

  /** All that a run printed, wrote or sent, the files of its commits aside. */
  function said({ log, summary, outputs, clone, requests }) {
    const sent = requests.filter(({ id }) => !/^git\/create-(?:tree|blob)$/.test(id));
    const files = ['report.json', 'report.sarif'].map(clone.read);
    return JSON.stringify([log, summary, outputs, files, sent]);
  }

  test.each([
    ['a hand edit', (dev) => dev.write('.mcp.json', { mcpServers: { db: entry } })],
    ['a server of its own', (dev) => dev.write('.mcp.json', { mcpServers: { own: entry } })],
    ['a broken file', (dev) => dev.write('.mcp.json', `{ "API_KEY": "${KEY}" "${TOKEN}" }`)],
    ['the policy', (dev) => dev.replace('checkrein.toml', SERVER, WITH_SECRETS)],
    [
      'the lines around a fix',
      (dev) =>
        dev.write(SETTINGS, {
          env: { API_KEY: KEY },
          permissions: { allow: [`Bash(gh ${TOKEN})`] },
        }),
    ],
    [
      'a project with no policy',
      (dev) => {
        ['checkrein.toml', 'checkrein.lock'].forEach(dev.remove);
        dev.write('.mcp.json', { mcpServers: { db: entry } });
      },
    ],
  ])('in %s: as it arrives, in a scan, and as it leaves', async (_, plant) => {
    const world = await synced({ 'checkrein.toml': POLICY + SERVER, 'db.js': TALKER });
    world.switchTo('feature');
    plant(world.dev);
    world.push();
    const arriving = await world.onPullRequest('feature', INPUTS);

    world.dev.git('push', '--quiet', world.github.directory, 'HEAD:main');
    const scan = await world.on('schedule', INPUTS, { env: { API_KEY: KEY } });

    world.dev.git('revert', '--no-edit', 'HEAD');
    world.push();
    const leaving = await world.onPullRequest('feature', INPUTS);

    expect([arriving.status, scan.status, leaving.status]).toEqual([1, 1, 0]);
    expect([world.github.comments.length, world.github.issues.length]).toEqual([1, 1]);
    expect(shown([arriving, scan, leaving].map(said).join())).toEqual([]);
  });

  test("in another tool's source", async () => {
    const world = await scenario({
      '.agents/buddy-agent-harness/mcp.toml': SERVER,
      '.cursor/mcp.json': { mcpServers: { db: entry } },
      'db.js': TALKER,
    });
    world.push();
    const run = await world.on('schedule', INPUTS);
    expect(run.summary).toContain('secret-committed');
    expect(shown(said(run))).toEqual([]);
  });

  test('in a shared policy, which is then not proposed', async () => {
    const world = await withSharedPolicy();
    for (const text of Object.values(SHARED)) {
      world.publish(CENTRAL.replace('destroy', 'apply') + text);
      const run = await world.on('schedule', INPUTS);
      expect(run.summary).toContain('There is no update pull request');
      expect(shown(said(run))).toEqual([]);
    }
  });
});

test.each(Object.entries(SHARED))('update shows no secret in %s', (_, text) => {
  const origin = publisher();
  const project = follower(origin);
  origin.publish({ [PATH]: tuffPolicy(text) });
  const runs = [['--dry-run'], ['--dry-run', '--format', 'json'], []];
  const output = runs.map((flags) => project.run('update', ...flags).output).join();
  expect(output).toContain(PATH);
  expect(shown(output)).toEqual([]);
});

test.each([
  ['the policy', { 'checkrein.toml': POLICY + WITH_SECRETS }],
  [
    "a harness's file",
    { 'checkrein.toml': POLICY + SERVER, '.mcp.json': { mcpServers: { db: entry } } },
  ],
  ['a project with no policy', { '.mcp.json': { mcpServers: { db: entry } } }],
])('the mcp commands show no secret in %s, or in their own arguments', (_, files) => {
  const project = repository({ ...files, 'db.js': TALKER });
  const output = [
    ['list', '--format', 'json'],
    ['doctor'],
    ['doctor', '--format', 'json'],
    ['doctor', TOKEN],
    ['add', 'a', '--env', `API_KEY=${KEY}`, '--', 'a'],
    ['add', 'a', '--', 'a', '--api-key', KEY],
    ['add', 'a', '--url', `https://a.example/?token=${KEY}`],
    ['add', 'a', '--harness', TOKEN, '--', 'a'],
    ['serve', '--contract', TOKEN],
    ['remove', TOKEN],
    ['remove', 'db'],
  ]
    .map((words) => project.run('mcp', ...words, { env: { API_KEY: KEY } }).output)
    .join();
  expect(output).toContain('"servers"');
  expect(shown(output)).toEqual([]);
});
