import { describe, expect, test } from '@jest/globals';
import {
  denyCommand,
  drifted,
  FIX_BRANCH,
  POLICY,
  scenario,
  SETTINGS,
  synced,
} from '../../support/github/scenario.js';

const FIX = { fix: true };
const SERVER = '\n[servers.docs]\ncommand = "docs-server"\nargs = ["--port", "1"]\n';
const madeUpToken = () => ['ghp', 'Zr8kQ2mX7vB4nT1cW9yH3sL6dF0gJ5aPuE2i'].join('_');

/** The tree that `sync --force` leaves in a checkout of this branch. */
function treeAfterSync(world, branch, folders = ['.']) {
  const clone = world.checkout(branch);
  for (const folder of folders) expect(clone.run('-C', folder, 'sync', '--force').status).toBe(0);
  clone.git('add', '--all');
  return clone.git('write-tree');
}

const treeOf = (world, branch) => world.remote.git('rev-parse', `${branch}^{tree}`);

describe('what the fix-up pull request holds', () => {
  test('one commit with exactly what sync --force writes, and the checkout is untouched', async () => {
    const world = await drifted({ 'README.md': 'Kept.\n' });
    const run = await world.on('push', { ...FIX, labels: 'agents, automated' });

    expect(run.status).toBe(1);
    expect(run.outputs).toMatchObject({
      drift: 'true',
      'pull-request-number': '1',
      'pull-request-url': `${world.github.serverUrl}/acme/app/pull/1`,
      'pull-request-operation': 'created',
    });
    expect(run.summary).toContain('The fix-up pull request is up to date');
    expect(run.clone.git('status', '--porcelain')).toBe('');

    const [pull] = world.github.pulls;
    expect(pull).toMatchObject({ head: { ref: FIX_BRANCH }, base: { ref: 'main' } });
    expect(pull.labels).toEqual([{ name: 'agents' }, { name: 'automated' }]);
    expect(pull.body).toContain('terraform destroy');
    expect(world.remote.git('rev-parse', `${FIX_BRANCH}^@`)).toBe(world.github.tip('main'));
    expect(treeOf(world, FIX_BRANCH)).toBe(treeAfterSync(world, 'main'));
    expect(world.checkout(FIX_BRANCH).check()).toMatchObject({ exit: 0, changes: [] });

    // With any other field, GitHub would not sign the commit.
    const { body } = run.requests.find(({ id }) => id === 'git/create-commit');
    expect(Object.keys(body).sort()).toEqual(['message', 'parents', 'tree']);
  });

  test('deleted files, a byte order mark and CRLF, in several projects', async () => {
    const world = await scenario({
      'packages/a/checkrein.toml': POLICY.replace('"claude"', '"claude", "codex"'),
      'packages/é b/checkrein.toml': POLICY,
      [`packages/é b/${SETTINGS}`]: '\uFEFF{\r\n\t"model": "é"\r\n}\r\n',
    });
    expect(world.dev.run('-C', 'packages/a', 'sync').status).toBe(0);
    world.dev.write('packages/a/checkrein.toml', POLICY);
    world.push();

    const inputs = { ...FIX, path: 'packages/*' };
    expect((await world.on('push', inputs)).operation).toBe('created');
    expect(treeOf(world, FIX_BRANCH)).toBe(
      treeAfterSync(world, 'main', ['packages/a', 'packages/é b']),
    );
    expect(world.checkout(FIX_BRANCH).exists('packages/a/.codex')).toBe(false);
    expect((await world.on('push', { path: 'packages/*' }, { branch: FIX_BRANCH })).status).toBe(0);
  });

  test('a run on an old commit plans on the tip of the branch', async () => {
    const world = await drifted();
    const clone = world.checkout('main');
    world.drift('kubectl', 'delete');

    await world.on('push', FIX, { clone });
    expect(world.remote.git('rev-parse', `${FIX_BRANCH}^`)).toBe(world.github.tip('main'));
    expect(treeOf(world, FIX_BRANCH)).toBe(treeAfterSync(world, 'main'));
  });

  test('the description says which side moved, and its edit does keep the hand edit', async () => {
    const world = await synced({ 'checkrein.toml': POLICY + SERVER });
    world.dev.replace('.mcp.json', '"1"', '"2"');
    world.push();

    await world.on('push', FIX);
    const { body } = world.github.pulls[0];
    expect(body).toMatch(/edited by hand/);
    world.dev.replace('checkrein.toml', SERVER, `\n${/```toml\n([^]+?)```/.exec(body)[1]}`);
    expect(world.dev.check()).toMatchObject({
      exit: 0,
      findings: expect.not.arrayContaining([expect.objectContaining({ check: 'server-diverged' })]),
    });
  });

  test('a hand edit that is a secret is not shown, and is listed for rotation', async () => {
    const world = await synced({
      'checkrein.toml': `${POLICY}${SERVER}env = { KEY = "\${KEY}" }\n`,
    });
    world.dev.replace('.mcp.json', '${KEY}', madeUpToken());
    world.push();

    const run = await world.on('push', { ...FIX, issue: true });
    expect(world.github.pulls[0].body).toMatch(/Still to do\s+.*secret-committed/);
    expect(JSON.stringify(run.requests) + run.summary + run.log).not.toContain(
      madeUpToken().slice(4),
    );
  });

  test('the description lists what a person must still do', async () => {
    const world = await drifted({ '.mcp.json': { mcpServers: { '@everyone': { command: 'x' } } } });
    await world.on('push', FIX);
    const [, remaining] = world.github.pulls[0].body.split('Still to do');
    expect(remaining).toContain('server-undeclared');
    expect(remaining).not.toContain('rule-missing');
    expect(remaining.replace(/`[^`]*`/g, '')).not.toContain('@everyone');
  });

  test("a description of thousands of rules is cut to GitHub's limit", async () => {
    const rules = Array.from({ length: 2000 }, (_, index) => denyCommand(`tool-${index}`));
    const world = await scenario({ 'checkrein.toml': POLICY + rules.join('') });
    world.push();
    expect((await world.on('push', { ...FIX, issue: true })).operation).toBe('created');
    expect(world.github.pulls[0].body).toContain('left out');
    expect(world.github.issues).toHaveLength(1);
  });
});

describe('when there is no fix', () => {
  const cases = {
    'a file that does not parse': [
      (dev) => dev.write(SETTINGS, '{ "permissions": '),
      /sync --force` would refuse/,
    ],
    'a policy that does not load': [
      (dev) => dev.write('checkrein.toml', 'harnesses = 1'),
      /does not load/,
    ],
    'a rule that a harness cannot enforce': [
      (dev) => dev.replace('checkrein.toml', '"claude"', '"claude", "open-agents"'),
      /sync --force` would refuse/,
    ],
    'a secret in a file that would change': [
      (dev) => dev.write(SETTINGS, { env: { GITHUB_TOKEN: madeUpToken() } }),
      /would still hold a secret/,
    ],
  };

  test.each(Object.entries(cases))('%s', async (_, [spoil, reason]) => {
    const world = await drifted();
    await world.on('push', FIX);
    spoil(world.dev);
    world.push();

    const run = await world.on('push', FIX);
    expect(run).toMatchObject({ status: 1, writes: [], operation: 'none' });
    expect(run.summary).toMatch(reason);
    expect(run.summary + run.log).not.toContain(madeUpToken().slice(4));
    expect(world.github.pulls).toMatchObject([{ state: 'open' }]);
  });

  test('a link that leads into .github/workflows', async () => {
    const world = await scenario({ 'checkrein.toml': POLICY, '.github/workflows/a.json': {} });
    world.dev.link(SETTINGS, '../.github/workflows/a.json');
    world.push();

    const run = await world.on('push', FIX);
    expect(run.writes).toEqual([]);
    expect(run.summary).toMatch(/no fix-up pull request.*\.github\/workflows/);
  });

  test('one project that is refused does not hold back another', async () => {
    const world = await scenario({
      'a/checkrein.toml': POLICY,
      'b/checkrein.toml': POLICY,
      [`b/${SETTINGS}`]: '{',
    });
    world.push();

    const run = await world.on('push', { ...FIX, path: ['a', 'b'] });
    expect(run.summary).toContain('There is no fix-up pull request for `b`');
    expect(treeOf(world, FIX_BRANCH)).toBe(treeAfterSync(world, 'main', ['a']));
  });
});

describe('on a pull request', () => {
  async function withBranch() {
    const world = await synced();
    world.switchTo('feature/x');
    world.drift('terraform', 'destroy');
    return world;
  }

  test('it targets that branch, and is planned on its head and not on the test merge', async () => {
    const world = await withBranch();
    world.switchTo('main');
    world.dev.replace(SETTINGS, '{', '{\n  "model": "only-on-main",');
    world.push();

    expect((await world.onPullRequest('feature/x', FIX)).operation).toBe('created');
    const branch = `${FIX_BRANCH}--feature/x`;
    expect(world.github.pulls).toMatchObject([
      { base: { ref: 'feature/x' }, head: { ref: branch } },
    ]);
    expect(treeOf(world, branch)).toBe(treeAfterSync(world, 'feature/x'));
  });

  test('when that pull request is closed, so is its fix', async () => {
    const world = await withBranch();
    await world.onPullRequest('feature/x', FIX);
    const run = await world.onPullRequest('feature/x', FIX, { state: 'closed' });
    expect(run).toMatchObject({ operation: 'closed', writes: ['pulls/update', 'git/delete-ref'] });
  });

  test('from a fork, it annotates, shows the patch and says why', async () => {
    const world = await withBranch();
    const run = await world.onPullRequest('feature/x', FIX, { fork: true });

    expect(run).toMatchObject({ status: 1, writes: [], operation: 'none' });
    expect(run.annotations).toContainEqual(
      expect.objectContaining({ name: 'error', file: 'checkrein.toml' }),
    );
    expect(run.summary).toContain('comes from a fork');
    expect(run.summary).toMatch(/^\+.*Bash\(terraform destroy \*\)/m);
  });

  test('with a read-only token, it shows the patch and names the permission', async () => {
    const world = await withBranch();
    world.github.permissions = { contents: 'read', 'pull-requests': 'read' };
    const run = await world.onPullRequest('feature/x', { ...FIX, fail: false });

    expect(run).toMatchObject({ status: 0, writes: ['git/create-tree'], operation: 'none' });
    expect(run.summary).toContain('`contents: write`');
    expect(run.summary).toMatch(/^\+.*Bash\(terraform destroy \*\)/m);
  });

  test('in a merge queue, it writes nothing', async () => {
    const world = await withBranch();
    const run = await world.onMergeGroup('feature/x', { ...FIX, comment: true, issue: true });
    expect(run).toMatchObject({ status: 1, writes: [] });
  });
});
