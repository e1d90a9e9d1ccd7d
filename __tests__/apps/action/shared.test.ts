import { describe, expect, test } from '@jest/globals';
import { denyCommand, FIX_BRANCH, scenario, SETTINGS } from '../../support/github/scenario.js';
import { startGitHub } from '../../support/github/server.js';
import { CENTRAL, READER, withSharedPolicy } from '../../support/github/shared-policy.js';

const READ = { 'policy-token': READER };
const REQUIRE = { ...READ, require: 'acme/policies@main' };
const UPDATE = { ...READ, update: true };
const UPDATE_BRANCH = `${FIX_BRANCH}-update`;
const titles = ({ annotations }) => annotations.map(({ title }) => title);

describe('require', () => {
  test('a project that includes the policy passes, and one that drops it fails', async () => {
    const world = await withSharedPolicy();
    expect(await world.on('push', REQUIRE)).toMatchObject({ status: 0, annotations: [] });

    world.dev.replace('checkrein.toml', world.include, '');
    world.push();
    await world.on('push', { ...REQUIRE, fix: true });
    expect(world.github.pulls[0].body).toMatch(/Still to do\s+.*policy-required/);

    world.dev.sync();
    world.push();
    world.switchTo('feature');
    world.push();
    const run = await world.onPullRequest('feature', { ...REQUIRE, 'only-new': true });
    expect(run.status).toBe(1);
    expect(titles(run)).toContain('policy-required');
  });

  test('a pull request fails that drops the guard through which a harness had the rules', async () => {
    const world = await withSharedPolicy();
    world.dev.replace('checkrein.toml', '["claude"]', '["claude", "copilot"]\nguard = true');
    world.dev.sync();
    world.push();
    world.switchTo('feature');
    world.dev.replace('checkrein.toml', 'guard = true', '');
    world.dev.sync('--accept-unenforced');
    world.push();

    const run = await world.onPullRequest('feature', REQUIRE);
    expect(run.status).toBe(1);
    expect(titles(run)).toContain('policy-required (copilot)');
  });

  test('without policy-token, a private policy is lookup-failed, which names that input', async () => {
    const world = await withSharedPolicy();
    const run = await world.on('push', { require: REQUIRE.require });
    expect(titles(run)).toContain('lookup-failed');
    expect(run.summary).toContain('policy-token');
  });
});

test('policy-token goes to no other host, to no API route and into no output', async () => {
  const world = await withSharedPolicy();
  const elsewhere = await startGitHub();
  const run = await world.on('schedule', UPDATE);
  expect(new Set(world.github.fetches.map(({ token }) => token))).toEqual(new Set([READER]));
  expect(run.status).toBe(0);
  expect(run.log + run.summary).not.toContain(READER);

  // Now the include is on another host than the workflow.
  world.github.fetches.length = 0;
  const foreign = await world.on('schedule', READ, {
    env: { GITHUB_SERVER_URL: elsewhere.serverUrl },
  });
  expect(titles(foreign)).toEqual(['lookup-failed']);
  expect([...world.github.fetches, ...elsewhere.fetches]).toEqual([]);
});

test('update has nothing to do in a repository with no policy', async () => {
  const world = await scenario({ 'README.md': '' });
  world.push();
  const run = await world.on('schedule', { update: true, fix: true });
  expect(run).toMatchObject({ status: 0, writes: [], annotations: [] });
});

describe('a central change', () => {
  test('is update-available in a scan, and is not looked for on a push', async () => {
    const world = await withSharedPolicy();
    world.publish(CENTRAL + denyCommand('kubectl', 'delete'));
    expect(titles(await world.on('push', READ))).toEqual([]);
    expect(world.github.fetches).toEqual([]);

    const scan = await world.on('schedule', READ);
    expect(scan).toMatchObject({
      status: 0,
      writes: [],
      annotations: [{ title: 'update-available' }],
    });
  });

  test('opens a pull request of its own, which is kept current and then closed', async () => {
    const world = await withSharedPolicy();
    world.publish(denyCommand('kubectl', 'delete'));
    const run = await world.on('schedule', { ...UPDATE, fix: true, labels: 'policy' });

    expect(run).toMatchObject({ status: 0, operation: 'created' });
    const [pull] = world.github.pulls;
    expect(pull).toMatchObject({ head: { ref: UPDATE_BRANCH }, labels: [{ name: 'policy' }] });
    expect(pull.body).toMatch(/Rules added\s+- `deny command kubectl delete`/);
    expect(pull.body).toMatch(/Rules dropped\s+- `deny command terraform destroy`/);
    expect(world.checkout(UPDATE_BRANCH).json(SETTINGS).permissions.deny).toEqual([
      'Bash(kubectl delete *)',
    ]);
    expect(await world.on('push', REQUIRE, { branch: UPDATE_BRANCH })).toMatchObject({
      status: 0,
      annotations: [],
    });

    expect((await world.on('schedule', UPDATE)).writes).toEqual([]);
    world.publish(denyCommand('helm', 'uninstall'));
    expect((await world.on('schedule', UPDATE)).operation).toBe('updated');
    world.publish(CENTRAL);
    expect((await world.on('schedule', UPDATE)).operation).toBe('closed');
  });

  test('that a person closed stays closed while the policy repository only moves on', async () => {
    const world = await withSharedPolicy();
    const changed = CENTRAL + denyCommand('kubectl', 'delete');
    world.publish(changed);
    await world.on('schedule', UPDATE);
    world.github.pulls[0].state = 'closed';

    world.publish(changed);
    expect((await world.on('schedule', UPDATE)).writes).toEqual([]);
  });

  test('that a harness cannot enforce is listed, and is not accepted for the team', async () => {
    const world = await withSharedPolicy({ harnesses: ['claude', 'codex'] });
    world.publish(`${CENTRAL}\n[[policy.rules]]\neffect = "deny"\nread = [".env"]\n`);
    await world.on('schedule', UPDATE);

    expect(world.github.pulls[0].body).toMatch(/Rules that an agent cannot enforce\s+.*\(codex\)/);
    const clone = world.checkout(UPDATE_BRANCH);
    expect(clone.read('checkrein.toml')).toBe(world.dev.read('checkrein.toml'));
    expect(clone.check().findings).toMatchObject([{ check: 'rule-unenforced', severity: 'error' }]);
  });

  test('that brings a server is not proposed', async () => {
    const world = await withSharedPolicy();
    world.publish(`${CENTRAL}\n[servers.new]\ncommand = "new"\n`);
    const run = await world.on('schedule', UPDATE);
    expect(run.writes).toEqual([]);
    expect(run.summary).toContain('There is no update pull request');
  });

  test('stays open while its origin cannot be read', async () => {
    const world = await withSharedPolicy();
    world.publish(denyCommand('kubectl', 'delete'));
    await world.on('schedule', UPDATE);
    expect((await world.on('schedule', { update: true })).writes).toEqual([]);
  });
});
