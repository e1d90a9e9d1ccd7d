import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { githubToken, leaks, opaque } from '../../support/credentials.js';
import { NO_FORCE_PUSH } from '../../support/policies.js';
import { repository, ROOT } from '../../support/repository.js';

const WORKFLOW = '.github/workflows/checkrein.yml';

function adopted(files, ...flags) {
  const project = repository(files);
  const { status, stdout } = project.run('init', '--format', 'json', ...flags);
  expect(status).toBe(0);
  return { project, result: JSON.parse(stdout), policy: parse(project.read('checkrein.toml')) };
}

test('with nothing found it writes a starter that syncs, and the example workflow', () => {
  const { project, result, policy } = adopted({});
  expect(result.from).toBe('starter');
  expect(policy).toMatchObject({ presets: ['recommended'], guard: true });
  expect(
    fs.readFileSync(`${ROOT}/examples/workflows/check.yml`, 'utf8').replace(/^#.*\n/, ''),
  ).toBe(project.read(WORKFLOW));
  project.sync();
  expect(project.check('--strict').exit).toBe(0);
});

test('rules are the union, and a server stays with the harnesses that have it', () => {
  const files = {
    '.claude/settings.json': {
      permissions: { deny: ['Bash(git push --force:*)', 'Skill'], allow: ['Bash(ls *)'] },
    },
    '.mcp.json': {
      mcpServers: {
        both: { command: 'a', env: { KEY: '${KEY}' } },
        own: { command: 'b' },
        odd: { command: 'c' },
      },
    },
    '.codex/rules/team.rules':
      'prefix_rule(pattern = ["rm"], decision = "prompt", justification = "Careful.")\n',
    '.codex/config.toml':
      '# Ours\n[mcp_servers.both]\ncommand = "a"\nenv_vars = ["KEY"]\n[mcp_servers.odd]\ncommand = "d"\n',
  };
  const { project, result, policy } = adopted(files);
  expect(policy).toEqual({
    harnesses: ['claude', 'codex'],
    guard: true,
    mask: true,
    presets: ['recommended'],
    policy: {
      rules: [
        { effect: 'deny', command: ['git', 'push', '--force'] },
        { effect: 'ask', command: ['rm'], reason: 'Careful.' },
      ],
    },
    servers: {
      both: { command: 'a', env: { KEY: '${KEY}' }, harnesses: ['claude', 'codex'] },
      own: { command: 'b', harnesses: ['claude'] },
    },
  });
  expect(result.left.map(({ name }) => name)).toEqual(['Skill', 'odd']);

  project.sync();
  expect(project.check()).toMatchObject({ exit: 0, changes: [] });
  expect(project.run('remove').status).toBe(0);
  const { 'checkrein.toml': _policy, [WORKFLOW]: _workflow, ...left } = project.snapshot();
  expect(left).toEqual(repository(files).snapshot());
});

test.each([
  [
    'a wildcard that runs across words',
    '.claude/settings.json',
    { permissions: { deny: ['Bash(git * --force)'] } },
  ],
  [
    'a rule whose exception is one exact command',
    'opencode.json',
    { permission: { bash: { 'git push *': 'deny', 'git push -n': 'allow' } } },
  ],
  [
    "an editor's own variable",
    '.cursor/mcp.json',
    { mcpServers: { a: { command: '${workspaceFolder}/a' } } },
  ],
  [
    'a prompted input',
    '.vscode/mcp.json',
    { servers: { a: { command: 'a', env: { K: '${input:k}' } } } },
  ],
])('%s is left where it is, and listed', (_name, file, content) => {
  const { project, result } = adopted({ [file]: content });
  expect(result).toMatchObject({ rules: [], servers: [], left: [{ file }] });
  project.sync('--accept-unenforced');
  const kept = (value) =>
    Array.isArray(value)
      ? expect.arrayContaining(value)
      : typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, kept(inner)]))
        : value;
  expect(project.json(file)).toMatchObject(kept(content));
});

const claude = (...deny) => ({ '.claude/settings.json': { permissions: { deny } } });
const opencode = (permission) => ({ 'opencode.json': { permission } });

test.each([
  [claude('Bash(git push --force*)'), { command: ['git', 'push', '--force*'] }],
  [claude('Read(//etc/**)'), { read: ['//etc/**'] }],
  [claude('WebFetch(domain:*.example.com)'), { fetch: ['*.example.com'] }],
  [claude('WebSearch'), { tool: 'web_search' }],
  [claude('Task'), { tool: 'subagent' }],
  [claude('Read(.env.*)', 'Read(!.env.example)'), { read: ['.env.*'], except: ['.env.example'] }],
  [opencode({ webfetch: 'deny' }), { tool: 'web_fetch' }],
  [
    opencode({ read: { '*.env.*': 'deny', '*.env.example': 'allow', '*.env.dist': 'allow' } }),
    { read: ['*.env.*'], except: ['*.env.example', '*.env.dist'] },
  ],
  [
    opencode({ bash: { 'git push *': 'deny', 'git push --dry-run *': 'allow' } }),
    { command: ['git', 'push'], except: [['--dry-run']] },
  ],
])('%j is taken over', (files, rule) => {
  const { project, policy } = adopted(files);
  expect(policy.policy.rules).toEqual([{ effect: 'deny', ...rule }]);
  project.sync();
  expect(project.check('--strict').findings).toEqual([]);
});

test('it says in a line what the presets stop', () => {
  expect(repository().run('init').stdout).toMatch(/recommended presets stop agents from reading/);
});

test('a literal credential becomes a reference, which a plain sync puts in its place', () => {
  const [token, key] = [githubToken(), opaque('key')];
  const project = repository({
    '.mcp.json': {
      mcpServers: {
        local: { command: 'a', args: [`--token=${token}`], env: { API_KEY: key } },
        github: {
          type: 'http',
          url: 'https://example.com/',
          headers: { Authorization: `Bearer ${token}` },
        },
      },
    },
  });
  const { output } = project.run('init');
  expect(output).toMatch(/Rotate[^]*GITHUB_MCP_TOKEN/);

  const everything = output + project.sync().output + Object.values(project.snapshot()).join();
  expect([...leaks(everything, token.slice(4)), ...leaks(everything, key)]).toEqual([]);
  expect(project.json('.mcp.json').mcpServers).toMatchObject({
    local: { args: ['--token=${LOCAL_MCP_TOKEN}'], env: { API_KEY: '${API_KEY}' } },
    github: { headers: { Authorization: 'Bearer ${GITHUB_MCP_TOKEN}' } },
  });
});

test('it overwrites neither a policy nor a workflow', () => {
  const { project } = adopted({ [WORKFLOW]: 'name: ours\n' });
  const before = project.snapshot();
  expect(before[WORKFLOW]).toBe('name: ours\n');
  expect(project.run('init').status).toBe(1);
  expect(project.snapshot()).toEqual(before);
});

test('a project below the git root gets its workflow at the root', () => {
  const project = repository({ 'app/.mcp.json': {} });
  expect(project.run('-C', 'app', 'init').status).toBe(0);
  expect(project.read(WORKFLOW)).toMatch(/with:\n +path: "app"\n$/);
});

test('--include fetches a shared policy, so that sync can follow at once', () => {
  const origin = repository({ 'policy.toml': NO_FORCE_PUSH });
  origin.commit();
  const flags = (ref) => [
    '--include',
    pathToFileURL(origin.root).href,
    '--ref',
    ref,
    '--path',
    'policy.toml',
    '--harnesses',
    'claude-code,codex',
  ];

  const { project, policy } = adopted({}, ...flags('main'));
  expect(policy.harnesses).toEqual(['claude', 'codex']);
  project.sync();
  expect(project.json('.claude/settings.json').permissions.deny).toEqual([
    'Bash(git push --force *)',
  ]);

  const unlucky = repository();
  expect(unlucky.run('init', ...flags('no-such-ref')).status).toBe(2);
  expect(unlucky.snapshot()).toEqual({});
});

test('a literal credential takes the variable that another agent has in its place', () => {
  const withKey = (API_KEY) => ({ mcpServers: { a: { command: 'a', env: { API_KEY } } } });
  const project = repository({
    '.mcp.json': withKey(opaque('key')),
    '.cursor/mcp.json': withKey('${env:TEAM_KEY}'),
  });
  project.run('init');
  project.sync();
  expect(project.json('.mcp.json')).toMatchObject(withKey('${TEAM_KEY}'));
});

test('a credential that stays where it is has to be rotated too', () => {
  const token = githubToken();
  const project = repository({
    '.codex/config.toml': `[mcp_servers.a]\ncommand = "a"\nargs = ["--token", "${token}"]\n`,
  });
  const { output, status } = project.run('init');
  expect(status).toBe(0);
  expect(output).toMatch(/cannot replace these credentials\. Rotate[^]*config\.toml/);
  expect(leaks(output, token.slice(4))).toEqual([]);
});

test('linked files and folders come through init, sync and remove as they were', () => {
  const project = repository({
    '.agents/settings.json': { permissions: { deny: ['Bash(sudo *)'] } },
    '.codex/rules/a.rules': 'prefix_rule(pattern = ["dd"], decision = "forbidden")\n',
    '.mcp.json': { mcpServers: { a: { command: 'a' } } },
  });
  project.link('.claude', '.agents');
  project.link('.cursor/mcp.json', '../.mcp.json');
  project.commit();

  project.run('init');
  project.sync();
  expect(project.read('.agents/settings.json')).toContain('Bash(dd *)');
  const unmasked = { rule: 'mask', severity: 'notice' };
  expect(project.check()).toMatchObject({ findings: [unmasked], changes: [] });

  project.run('remove');
  expect(project.git('status', '--porcelain')).toBe('?? .github/\n?? checkrein.toml');
});
