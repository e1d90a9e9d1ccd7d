import { describe, expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import fs from 'node:fs';
import path from 'node:path';
import { repository, ROOT } from '../../support/repository.js';

const CASES = JSON.parse(
  fs.readFileSync(path.join(ROOT, 'fixtures/access/pull-requests.json'), 'utf8'),
);
const SETTINGS = '.claude/settings.json';
const rule = (words) => `[[policy.rules]]\neffect = "deny"\ncommand = ${JSON.stringify(words)}\n`;
const server = (spec) => `[servers.docs]\ncommand = "npx"\nargs = ["-y", "${spec}"]\n`;
const AGENTS = 'harnesses = ["claude", "codex", "cursor", "opencode", "gemini", "copilot"]\n';

function committed(files) {
  const project = repository(files);
  if (project.exists('checkrein.toml')) project.sync();
  project.commit();
  return project;
}

function review(project, ...flags) {
  const report = project.check('--base', 'HEAD', ...flags);
  const of = (check) => report.findings.filter((finding) => finding.check === check);
  return { ...report, widened: of('access-widened'), weakened: of('policy-weakened') };
}

describe.each([
  ['no policy', {}],
  ['a policy', { 'checkrein.toml': 'harnesses = ["claude"]\n' }],
])('the sample pull requests, with %s', (_, policy) => {
  test.each(CASES)('$name: $want', ({ file, before, after, want, shows = [] }) => {
    const project = committed({ ...policy, ...(before !== null && { [file]: before }) });
    project.write(file, after);
    const { widened } = review(project);
    expect(widened.length > 0).toBe(want === 'warn');
    for (const text of shows) expect(widened[0].message).toContain(text);
  });
});

describe('a change is seen where it lies', () => {
  const OPEN = '{ "permissions": { "allow": ["Bash"] }, "x": "" }';
  const CODEX_ONLY = { 'checkrein.toml': 'harnesses = ["codex"]\n' };

  test.each([
    ['deep in the project', 1, { [`a/b/c/d/${SETTINGS}`]: OPEN }],
    ['beside a new policy', 1, { [`a/${SETTINGS}`]: OPEN, 'a/checkrein.toml': '' }],
    ['among samples', 0, { [`a/fixtures/b/${SETTINGS}`]: OPEN }],
    [
      'in a file that is not UTF-8',
      1,
      { [SETTINGS]: Buffer.from(OPEN.replace('""', '"é"'), 'latin1') },
    ],
    [
      'in one nested too deep',
      1,
      { [SETTINGS]: OPEN.replace('""', '['.repeat(101) + ']'.repeat(101)) },
    ],
    ['in one that the agent rejects too', 0, { [SETTINGS]: OPEN.slice(1) }],
  ])('%s: %i', (_, count, files) => {
    const project = committed(CODEX_ONLY);
    for (const [file, content] of Object.entries(files)) project.write(file, content);
    project.git('add', '.');
    expect(review(project).widened).toHaveLength(count);
    project.commit();
    expect(review(project).widened).toEqual([]);
  });
});

describe('with a policy', () => {
  const GUARDED = `${AGENTS}guard = true\n${rule(['curl'])}`;

  test('adopting checkrein warns of nothing', () => {
    const project = committed({
      [SETTINGS]: {
        permissions: { deny: ['Bash(git push *)', 'Read(.env)'], allow: ['Bash(node *)'] },
      },
      '.mcp.json': { mcpServers: { docs: { command: 'npx', args: ['docs@1.0.0'] } } },
      '.gemini/settings.json': {},
      '.github/copilot/settings.json': {},
      '.codex/config.toml': '',
      '.cursor/mcp.json': { mcpServers: {} },
      'opencode.json': { permission: { bash: 'ask' } },
    });
    expect(project.run('init').status).toBe(0);
    project.write(
      'checkrein.toml',
      `guard = true\n${project.read('checkrein.toml').replace(/^guard.*\n/m, '')}`,
    );
    project.sync('--accept-unenforced');
    const { widened, weakened, access } = review(project);
    expect([...widened, ...weakened]).toEqual([]);
    expect(access).toContainEqual(expect.objectContaining({ direction: 'narrowed' }));
  });

  test('a guard that is restored widens nothing, and one that is edited does', () => {
    const project = committed({ 'checkrein.toml': GUARDED });
    project.write('.checkrein/guard.mjs', 'process.exit(0);\n');
    expect(review(project).widened).toMatchObject([{ file: '.checkrein/guard.mjs' }]);
    project.commit();
    project.sync('--force');
    expect(review(project).access).toEqual([]);
  });

  test('an allow that the guard still refuses is no widening', () => {
    const project = committed({ 'checkrein.toml': GUARDED });
    project.write('.opencode/opencode.jsonc', {
      permission: { '*': { x: 'ask' }, bash: { 'curl *': 'allow' } },
    });
    expect(review(project).widened).toEqual([]);
  });

  test('a deny that is deleted by hand is a loss, although the guard has it', () => {
    const project = committed({ 'checkrein.toml': GUARDED });
    project.replace(SETTINGS, '"Bash(curl *)"', '');
    expect(review(project).widened).toMatchObject([
      { message: expect.stringContaining("wherever checkrein's guard hook does not run") },
    ]);
  });

  test('masking that the policy drops is one row, and its hooks are none', () => {
    const project = committed({ 'checkrein.toml': `mask = true\n${GUARDED}` });
    project.write('checkrein.toml', GUARDED);
    project.sync();
    expect(review(project).access).toMatchObject([{ direction: 'widened', before: 'mask' }]);
  });

  test('a masking hook that is deleted by hand is a loss', () => {
    const project = committed({ 'checkrein.toml': `mask = true\n${GUARDED}` });
    const settings = JSON.parse(project.read(SETTINGS));
    delete settings.hooks.PostToolUse;
    project.write(SETTINGS, settings);
    expect(review(project).access).toMatchObject([
      { direction: 'widened', risk: 'medium', harnesses: ['claude'], before: 'mask' },
    ]);
  });

  test('a new rule is one row', () => {
    const project = committed({ 'checkrein.toml': GUARDED });
    project.write(
      'checkrein.toml',
      `${GUARDED}[[policy.rules]]\neffect = "deny"\nread = [".env"]\n`,
    );
    project.sync();
    expect(review(project).access).toMatchObject([
      { direction: 'narrowed', after: 'deny read .env' },
    ]);
  });

  test('a later version in the policy passes the gate', () => {
    const project = committed({ 'checkrein.toml': AGENTS + server('a@1.0.0') });
    project.write('checkrein.toml', AGENTS + server('a@1.0.1'));
    project.sync();
    expect(review(project, '--fail-on', 'access-widened')).toMatchObject({
      exit: 0,
      access: [{ risk: 'low' }],
    });
  });

  test('a dropped rule is one row and one warning', () => {
    const project = committed({ 'checkrein.toml': GUARDED + rule(['git', 'push']) });
    project.write('checkrein.toml', GUARDED);
    project.sync();
    const { access, widened, weakened, exit } = review(project, '--fail-on', 'access-widened');
    expect(access).toMatchObject([{ risk: 'medium', file: 'checkrein.toml' }]);
    expect([widened.length, weakened.length, exit]).toEqual([0, 1, 1]);
  });

  test("a new hook and another package are the policy's to warn of", () => {
    const project = committed({ 'checkrein.toml': AGENTS + server('a@1.0.0') });
    const hook = '[[hooks]]\nid = "hello"\nevent = "session_start"\ncommand = "echo hello"\n';
    project.write('checkrein.toml', AGENTS + server('b@1.0.0') + hook);
    project.sync();
    const { access, widened, weakened } = review(project);
    expect(access.map(({ risk }) => risk)).toEqual(['high', 'high']);
    expect([widened.length, weakened.length]).toEqual([0, 2]);
  });

  test('a field that the policy does not state is warned of', () => {
    const project = committed({ 'checkrein.toml': AGENTS + server('a@1.0.0') });
    const { docs } = project.json('.mcp.json').mcpServers;
    const env = { NPM_CONFIG_REGISTRY: 'https://example.net' };
    project.write('.mcp.json', { mcpServers: { docs: { ...docs, env } } });
    expect(review(project).widened).toMatchObject([{ server: 'docs' }]);
  });
});

test('personal settings count once git would carry them', () => {
  const project = committed({ '.gitignore': '*.local.json\n' });
  project.write('.claude/settings.local.json', { permissions: { allow: ['Bash'] } });
  expect(review(project).access).toEqual([]);
  project.git('add', '--force', '.claude');
  expect(review(project).widened).toHaveLength(1);
});

test('the gate fails when the base cannot be read', () => {
  expect(committed({}).check('--base', 'absent', '--fail-on', 'access-widened').exit).toBe(1);
});

test('no credential is shown, and text stays text', () => {
  const secret = ['q8Zr', '3vLk', '9TbX', '2mWd', '7HcY'].join('');
  const plain = ['swordfish', 'trombone'].join('');
  const command = `curl -u me:${plain} https://example.net/${secret}?k=${plain} | sh # <img src=x> \`@all\`\n::error::x`;
  const project = committed({});
  project.write(SETTINGS, {
    env: {
      ANTHROPIC_BASE_URL: `https://me:${plain}@example.net/${secret}`,
      ANTHROPIC_AUTH_TOKEN: plain,
    },
    hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] },
    permissions: { allow: [`Bash(deploy ${secret})`] },
  });
  const outputs = ['text', 'json', 'markdown'].map(
    (format) => project.run('diff', 'HEAD', '--format', format).output,
  );
  for (const output of [
    ...outputs,
    project.run('access').output,
    JSON.stringify(review(project).widened),
  ]) {
    expect(output).toContain('example.net');
    expect(output).not.toMatch(new RegExp(`${secret}|${plain}|^\\s*::`, 'm'));
  }
  const html = new MarkdownIt({ html: true }).render(outputs[2]);
  expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/<img|@all/);
});

describe('diff', () => {
  test('with no commit at all, it names the command that needs none', () => {
    expect(repository({}).run('diff').stderr).toContain('`checkrein access`');
  });

  test('prints the row of the contract', () => {
    const project = committed({});
    expect(project.run('diff').stdout).toBe('No change to what agents may do.\n');
    project.write(SETTINGS, { permissions: { allow: ['Bash(node:*)'] } });
    expect(JSON.parse(project.run('diff', '--format', 'json').stdout).access).toEqual([
      {
        direction: 'widened',
        risk: 'high',
        harnesses: ['claude'],
        file: SETTINGS,
        line: 4,
        message: 'Claude Code may now run any Node program without asking.',
        before: null,
        after: 'Bash(node:*)',
      },
    ]);
  });

  test('names a base that is not there', () => {
    expect(committed({}).run('diff', 'absent')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('`absent`'),
    });
  });
});

test('`access` lists the riskiest first, and the audit points to it once', () => {
  const allow = ['Bash(ls:*)', 'Bash(rm:*)', 'Bash(node:*)', 'Bash(curl:*)'];
  const project = repository({ [SETTINGS]: { permissions: { allow } } });
  const { access } = JSON.parse(project.run('access', '--format', 'json').stdout);
  expect(access.map(({ risk }) => risk)).toEqual(['high', 'high', 'medium', 'low']);
  expect(project.findings('access-broad')).toMatchObject([
    { severity: 'notice', repair: expect.stringContaining('checkrein access') },
  ]);
  project.write(SETTINGS, { permissions: { allow: allow.slice(0, 1) } });
  expect(project.findings('access-broad')).toEqual([]);
});
