// Other tests call the source in a shared process. These start each released program as users do, and reach
// every file that it loads late.
import path from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { COMMANDS } from '../../src/apps/cli/commands/registry.js';
import { drifted, SETTINGS } from '../support/github/scenario.js';
import { CENTRAL, READER, withSharedPolicy } from '../support/github/shared-policy.js';
import { fixtureServer } from '../support/mcp.js';
import { deny, FOUR_RULES, listing } from '../support/policies.js';
import { report } from '../support/reports.js';
import { ENVIRONMENT, folder, RELEASE_DIST, repository } from '../support/repository.js';

const released = { dist: RELEASE_DIST };

const POLICY = `${listing('claude', 'codex', 'gemini', 'opencode')}guard = true
skills = ["skills/[a-z]*"]
${FOUR_RULES}
${fixtureServer('plain')}
[contracts.migrate]
commands = [["node", "--version"]]
`;

/** Its settings have a comment, its skill frontmatter and its glob a range, which need parsers of their own. */
function syncedProject() {
  const project = repository({
    'checkrein.toml': POLICY,
    '.gemini/settings.json': '{\n  // Ours.\n  "ui": {}\n}\n',
    'skills/review/SKILL.md': '---\nname: review\ndescription: Reviews a change.\n---\n',
  });
  project.sync('--accept-unenforced', released);
  return project;
}

function expectRun(project, words, status, output) {
  const run = project.run(...words, released);
  expect(run.output).toMatch(output);
  expect(run.status).toBe(status);
}

async function toolsOf(project, args) {
  const client = new Client({ name: 'test', version: '1' });
  const options = { command: process.execPath, args, cwd: project.root, env: ENVIRONMENT };
  await client.connect(new StdioClientTransport(options));
  const { tools } = await client.listTools();
  await client.close();
  return tools.map(({ name }) => name);
}

const USES = {
  check(project) {
    project.commit();
    expectRun(project, ['check', '--base', 'HEAD', '--format', 'sarif'], 0, '"version": "2.1.0"');
    // Only the JavaScript parser can tell that this is no drift.
    const plugin = '.opencode/plugins/checkrein.js';
    project.write(plugin, project.read(plugin).replaceAll('  ', '\t'));
    expectRun(project, ['check'], 0, 'No drift');
    project.replace(SETTINGS, 'git push --force', 'git status');
    expectRun(project, ['check'], 1, /settings\.json:\d+.*rule-missing/s);
    expectRun(project, ['check', '--format', 'markdown'], 1, '```diff');
  },
  diff(project) {
    project.commit();
    project.replace(SETTINGS, '"permissions": {', '"permissions": { "allow": ["Bash(node:*)"],');
    expectRun(project, ['diff', 'HEAD'], 0, 'any Node program');
  },
  access() {
    const project = repository({ [SETTINGS]: { permissions: { allow: ['Bash(curl:*)'] } } });
    expectRun(project, ['access'], 0, 'curl');
  },
  sync(project) {
    project.write('checkrein.toml', project.read('checkrein.toml') + deny({ command: ['shred'] }));
    expectRun(project, ['sync', '--dry-run'], 0, /^\+.*shred/m);
  },
  init() {
    const project = repository({ [SETTINGS]: { permissions: { deny: ['Bash(shred:*)'] } } });
    expectRun(project, ['init'], 0, 'checkrein.toml');
    expect(project.read('checkrein.toml')).toContain('shred');
  },
  list: (project) => expectRun(project, ['list'], 0, /guard.*in place/),
  explain: (project) => expectRun(project, ['explain', 'env git push -f'], 0, /Gemini.*den/i),
  presets: (project) => expectRun(project, ['presets', 'git'], 0, 'git/reset-hard'),
  matrix: (project) => expectRun(project, ['matrix'], 0, 'Claude Code'),
  doctor(project) {
    const { stdout } = project.run('doctor', '--format', 'json', released);
    expect(stdout).toContain('"claude"');
  },
  log: (project) => expectRun(project, ['log', '--format', 'json'], 0, '"counts"'),
  remove(project) {
    expectRun(project, ['remove'], 0, SETTINGS);
    expect(project.exists('.checkrein/guard.mjs')).toBe(false);
  },
  update: (project) => expectRun(project, ['update'], 0, /shared polic/),
  report(project) {
    project.write('app.json', report());
    expectRun(project, ['report', 'app.json'], 0, 'acme/app');
  },
  export: (project) => expectRun(project, ['export', '--managed', 'claude'], 0, 'git push'),
  'mcp list': (project) => expectRun(project, ['mcp', 'list'], 0, 'plain'),
  'mcp doctor': (project) => expectRun(project, ['mcp', 'doctor', 'plain'], 0, /plain.* ok /),
  'mcp add'(project) {
    expectRun(project, ['mcp', 'add', 'docs', '--url', 'http://127.0.0.1:9/mcp'], 0, 'docs');
    expect(project.read('checkrein.toml')).toContain('[servers.docs]');
  },
  'mcp remove'(project) {
    expectRun(project, ['mcp', 'remove', 'plain'], 0, 'plain');
    expect(project.json('.mcp.json').mcpServers).not.toHaveProperty('plain');
  },
  async 'mcp serve'(project) {
    const words = [
      path.join(RELEASE_DIST, 'cli/index.js'),
      'mcp',
      'serve',
      '--contract',
      'migrate',
    ];
    expect(await toolsOf(project, words)).toContain('run_contract_command');
    const vendored = project.json('.mcp.json').mcpServers['checkrein-migrate'].args;
    expect(await toolsOf(project, vendored)).toContain('run_contract_command');
  },
};

describe('the command line', () => {
  test('every command has a use here', () => {
    expect(Object.keys(USES)).toEqual(Object.keys(COMMANDS));
  });

  let synced;
  beforeAll(() => {
    synced = syncedProject();
  });

  test.each(Object.entries(USES))('%s', (_, use) => {
    const project = folder();
    project.copy(synced);
    return use(project);
  });

  test('a failure is one line and exit code 2', () => {
    expectRun(repository(), ['chekc'], 2, /^checkrein: There is no command/);
  });
});

describe('the Action', () => {
  test('reports drift, opens the fix and an issue, and comments on a pull request', async () => {
    const world = await drifted();
    const scan = await world.on('push', { fix: true, issue: true }, released);
    expect(scan).toMatchObject({ status: 1, operation: 'created', outputs: { drift: 'true' } });
    expect(world.github.issues).toHaveLength(1);

    world.switchTo('feature');
    world.push();
    const pull = await world.onPullRequest('feature', { comment: true }, released);
    expect(pull.annotations[0].title).toContain('rule-missing');
    expect(world.github.comments).toHaveLength(1);
  });

  test("proposes a shared policy's update, and probes the servers", async () => {
    const world = await withSharedPolicy();
    world.dev.write('checkrein.toml', world.dev.read('checkrein.toml') + fixtureServer('plain'));
    world.dev.sync(released);
    world.push();
    world.publish(CENTRAL + deny({ command: ['shred'] }));

    const inputs = { 'policy-token': READER, update: true, probe: true };
    const scan = await world.on('schedule', inputs, released);
    expect(scan).toMatchObject({ status: 0, operation: 'created' });
    expect(scan.clone.exists('plain.env.json')).toBe(true);
  });

  test('fails on an input that it cannot read', async () => {
    const world = await drifted();
    const run = await world.on('push', { fix: 'perhaps' }, released);
    expect([run.status, run.log]).toEqual([1, expect.stringContaining('must be true or false')]);
  });
});
