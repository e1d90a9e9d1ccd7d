import { describe, expect, test } from '@jest/globals';
import { organisation } from '../../support/github/organisation.js';
import { denyCommand, SETTINGS } from '../../support/github/scenario.js';
import { folder } from '../../support/repository.js';

const DESTROY = denyCommand('terraform', 'destroy');
const PUBLISH = denyCommand('npm', 'publish');
const SERVER = '\n[servers.docs]\nurl = "https://mcp.example.com/mcp"\n';
const GATED = { 'fail-on': 'policy-weakened,access-widened' };
const CLAUDE = { [SETTINGS]: { permissions: { deny: ['Bash(npm publish *)'] } } };
const CODEX = { '.codex/config.toml': 'model = "gpt-5"\n' };
const ZED = { '.zed/settings.json': { context_servers: {} } };

const errorsOf = ({ report }) => report.findings.filter(({ severity }) => severity === 'error');
const messagesOf = (run) => errorsOf(run).map(({ check, message }) => `${check}: ${message}`);

async function adopted(policy, files = CLAUDE, inputs = {}) {
  const centre = organisation(policy);
  const team = await centre.join('acme/app', files);
  await team.follow(inputs);
  return { centre, team };
}

function statesOf(runs) {
  const reports = folder(Object.fromEntries(runs.map(({ report }, at) => [`${at}.json`, report])));
  const { repositories } = JSON.parse(reports.run('report', '.', '--format', 'json').stdout);
  return Object.fromEntries(repositories.map(({ repository, state }) => [repository, state]));
}

test('three repositories go from no policy to an overdue pin, and `report` follows', async () => {
  const floor = '[floor]\nharnesses = "present"\nupdate_within_days = 30\n';
  const centre = organisation(floor + PUBLISH);
  const teams = await Promise.all([
    centre.join('acme/app', CLAUDE),
    centre.join('acme/api', CODEX),
    centre.join('acme/web', {}),
  ]);
  const [app, api, web] = teams;
  const states = async () => {
    const byName = statesOf([await app.scan(), await api.scan(), await web.scan()]);
    return ['app', 'api', 'web'].map((name) => byName[`acme/${name}`]);
  };
  const takesGreenPullRequest = async (team) => {
    await team.scan({ fix: true, update: true });
    expect(team.open()).toHaveLength(1);
    const [pull] = team.open();
    const review = await team.review(pull.head.ref, GATED);
    expect(messagesOf(review)).toEqual([]);
    expect(review).toMatchObject({ status: 0, outputs: { widened: '0' } });
    team.merge(pull);
    return review;
  };

  expect(await states()).toEqual(['no-policy', 'no-policy', 'no-policy']);
  for (const team of teams) await takesGreenPullRequest(team);
  expect(await states()).toEqual(['clean', 'clean', 'clean']);

  centre.publish(floor + PUBLISH + DESTROY, { daysAgo: 5 });
  expect(await states()).toEqual(['outdated', 'outdated', 'outdated']);
  for (const team of [app, api]) await takesGreenPullRequest(team);
  expect(await states()).toEqual(['clean', 'clean', 'outdated']);

  centre.publish(floor + DESTROY, { daysAgo: 4 });
  const { report } = await takesGreenPullRequest(app);
  expect(report.findings).toMatchObject([{ check: 'policy-weakened', severity: 'notice' }]);
  expect(app.dev.json(SETTINGS).permissions.deny).toContain('Bash(npm publish *)');
  expect(await states()).toEqual(['clean', 'outdated', 'outdated']);

  // The first change that `web` missed is now beyond the limit, and that of `api` is not.
  centre.publish(floor.replace('30', '5') + DESTROY);
  expect(await states()).toEqual(['outdated', 'outdated', 'overdue']);
  await takesGreenPullRequest(web);
  expect(await states()).toEqual(['outdated', 'outdated', 'clean']);
}, 120_000);

describe('the adoption pull request', () => {
  test('says what it grants and accepts, and passes the strictest gate', async () => {
    const centre = organisation(`presets = ["git"]\nmask = true\n${DESTROY}${SERVER}`);
    const team = await centre.join('acme/app', { ...CLAUDE, ...ZED });
    expect((await team.scan({ fix: true })).operation).toBe('created');
    const [{ title, body, head }] = team.open();
    expect(title).toBe('Adopt the required policy for coding agents');
    expect(body).toContain('Merging lets its publisher give agents servers');
    expect(body).toMatch(/Gaps that this accepts[^]*Zed/);
    expect(messagesOf(await team.review(head.ref, GATED))).toEqual([]);
    expect((await team.scan({ fix: true })).writes).toEqual([]);
  });

  test('is not opened without a ref, nor into a pull request', async () => {
    const team = await organisation(DESTROY).join('acme/app', CLAUDE);
    const { summary } = await team.scan({ fix: true, require: 'acme/policies' });
    expect(summary).toContain('must name its ref');
    team.switchTo('feature');
    team.push();
    await team.review('feature', { fix: true });
    expect(team.open()).toEqual([]);
  });

  test('accepts no gap that the floor forbids', async () => {
    const centre = organisation(`[floor]\naccept = false\n${DESTROY}`);
    const team = await centre.join('acme/app', {
      ...CLAUDE,
      ...ZED,
    });
    const { body } = await team.follow();
    expect(team.dev.read('checkrein.toml')).not.toContain('[[accept]]');
    expect(body).toContain('Still to do');
  });
});

describe('the floor', () => {
  test.each([
    ['"present"', /asks for Codex.*\.codex\/config\.toml/],
    ['["claude", "gemini"]', /asks for Gemini CLI/],
  ])('asks for the agents %s, even of a pin from before it', async (harnesses, message) => {
    const { centre, team } = await adopted(DESTROY);
    team.dev.copy(folder(CODEX));
    team.push();
    expect(errorsOf(await team.scan())).toEqual([]);
    centre.publish(`[floor]\nharnesses = ${harnesses}\n${DESTROY}`);
    expect(messagesOf(await team.scan())).toEqual([expect.stringMatching(message)]);
  });

  test('allows the project no exception, and the publisher its own', async () => {
    const policy = `presets = ["git", "publish"]\nskip = ["git/clean"]\nmask = true\n[lockdown]\nsandbox = true\n`;
    const { centre, team } = await adopted(policy);
    const exceptions =
      'skip = ["git/reset-hard", "git/clean"]\nobserve = ["publish"]\nmask_except = ["KEY"]\n';
    team.edit(
      (text) => exceptions + text.replace('"claude"', '"claude", "opencode"'),
      '--accept-unenforced',
    );
    expect(errorsOf(await team.scan())).toEqual([]);

    centre.publish(`${policy}[floor]\naccept = false\n`);
    expect(messagesOf(await team.scan())).toEqual([
      expect.stringMatching(/^policy-required.*accepts a gap in `lockdown.sandbox`/),
      expect.stringMatching(/^policy-required.*skips `git\/reset-hard`\.$/),
      expect.stringMatching(/^policy-required.*only observes `publish\//),
      expect.stringMatching(/^policy-required.*unmasks `KEY`/),
    ]);
  });

  test('counts days from the first change to the policy itself', async () => {
    const policy = `[floor]\nupdate_within_days = 30\n${DESTROY}`;
    const { centre, team } = await adopted(policy);
    centre.publish('Read me', { file: 'README.md', daysAgo: 60 });
    centre.publish(policy + PUBLISH, { daysAgo: 29 });
    expect((await team.scan()).status).toBe(0);
  });

  test("is a mistake in a project's own policy", () => {
    const project = folder({
      'checkrein.toml': 'harnesses = ["claude"]\n[floor]\naccept = false\n',
    });
    expect(project.findings('policy-invalid')).toMatchObject([{ line: 2 }]);
  });
});

test.each([
  [
    'lockdown',
    'rule-missing',
    (settings) => delete settings.permissions.disableBypassPermissionsMode,
  ],
  ['masking', 'file-drifted', (settings) => delete settings.hooks.PostToolUse],
])("nothing excuses the loss of a required policy's %s", async (_name, check, lose) => {
  const { team } = await adopted('mask = true\n[lockdown]\nno_bypass = true\n');
  team.edit(
    (text) => `${text}\n[[accept]]\ncheck = "${check}"\nharness = "claude"\nreason = "Ours"\n`,
  );
  const settings = team.dev.json(SETTINGS);
  lose(settings);
  team.dev.write(SETTINGS, settings);
  team.push();
  expect(errorsOf(await team.scan())).toMatchObject([
    { check, repair: expect.stringContaining('nothing excuses it') },
  ]);
});

describe('the update pull request', () => {
  test('follows a newly required ref, with each edit and a link to the origin', async () => {
    const rule = (effect, ...words) =>
      `${denyCommand(...words).replace('deny', effect)}id = "push"\n`;
    const centre = organisation(DESTROY);
    const from = centre.publish(DESTROY + rule('deny', 'git', 'push'), { tag: 'v1' });
    const team = await centre.join('acme/app', CLAUDE);
    await team.follow({ require: 'acme/policies/checkrein.toml@v1' });
    const to = centre.publish(DESTROY.replace('deny', 'ask') + rule('deny', 'git', 'push', '-f'), {
      tag: 'v2',
    });

    const inputs = { require: 'acme/policies/checkrein.toml@v2' };
    await team.scan({ ...inputs, update: true });
    const [{ body, head }] = team.open();
    expect(body).toContain(
      `[compare](${team.github.serverUrl}/acme/policies/compare/${from}...${to})`,
    );
    expect(body).toContain(
      '`push`: before `deny command git push`, after `deny command git push -f`',
    );
    expect(body).toContain(
      'before `deny command terraform destroy`, after `ask command terraform destroy`',
    );
    expect(body).not.toMatch(/Rules (?:added|dropped)/);
    expect(messagesOf(await team.review(head.ref, { ...inputs, ...GATED }))).toEqual([]);
  });

  test("excuses a publisher's new server, and nothing that is slipped in beside it", async () => {
    const { centre, team } = await adopted(DESTROY + SERVER);
    team.edit((text) => text + denyCommand('rm'));
    centre.publish(SERVER.replace('mcp.example', 'other.example') + PUBLISH);
    await team.scan({ update: true });
    const [{ head }] = team.open();
    expect(messagesOf(await team.review(head.ref, { ...GATED, strict: true }))).toEqual([]);
    expect((await team.review(head.ref, { ...GATED, require: '' })).status).toBe(1);

    team.switchTo(head.ref);
    team.dev.replace(SETTINGS, '"deny"', '"allow": ["Bash(node:*)"], "deny"');
    team.edit((text) => text.replace(denyCommand('rm'), ''));
    expect(messagesOf(await team.review(head.ref, GATED))).toEqual([
      expect.stringMatching(/^access-widened.*node/),
      expect.stringMatching(/^policy-weakened.*deny command rm/),
    ]);
  });

  test('that cannot be made fails the scan, and says what it waits for', async () => {
    const { centre, team } = await adopted(DESTROY);
    centre.publish(DESTROY + SERVER);
    const scan = await team.scan({ update: true });
    expect(errorsOf(scan)).toMatchObject([
      { check: 'update-available', repair: expect.stringContaining('allow = ["servers"]') },
    ]);
    expect(statesOf([scan])).toEqual({ 'acme/app': 'blocked' });
  });
});

test("a shared policy's example is judged by that policy alone", async () => {
  const force = `${denyCommand('git', 'push', '--force')}passes = ["git push origin main"]\n`;
  const { centre, team } = await adopted(`guard = true\n${force}`);
  team.edit((text) => text + denyCommand('git', 'push'));
  expect(errorsOf(await team.scan())).toEqual([]);

  team.edit((text) => text.replace(denyCommand('git', 'push'), ''));
  centre.publish(force + denyCommand('git', 'push', 'origin'));
  await team.follow();
  expect(errorsOf(await team.scan())).toMatchObject([{ check: 'rule-example-failed' }]);
});
