import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import {
  audit,
  CLAUDE,
  CODEX,
  denying,
  GEMINI,
  geminiPolicy,
  loadedByGemini,
  prefixRule,
} from './support.js';

const CHECK = 'harnesses-disagree';
const RULES = '.codex/rules/team.rules';
const cursorDenying = (...deny) => ({ '.cursor/cli.json': { permissions: { allow: [], deny } } });
const launching = (command, ...args) => ({ mcpServers: { db: { command, args } } });

test('a repository with no agent files passes, and says so', () => {
  const project = repository({
    '.github/workflows/ci.yml': 'on: push\n',
    '.vscode/settings.json': { 'editor.tabSize': 2 },
    '.zed/settings.json': { tab_size: 2 },
  });
  expect(project.check()).toMatchObject({ exit: 0, mode: 'audit', harnesses: [], findings: [] });
  expect(project.run('check').stdout).toMatch(/No coding agent/);
});

test('the inventory names a rule as a policy would, and leaves out what has no effect', () => {
  const project = repository({
    [CLAUDE]: denying(
      'Bash(git push:*)',
      'Bash(rm -rf /)',
      'Read(./.env)',
      'Edit(/infra/**)',
      'Write(a)',
      'WebFetch',
      'mcp__db__drop',
    ),
    '.mcp.json': launching('db'),
    [RULES]: prefixRule(['git', 'push']) + prefixRule(['npm', ['publish', 'unpublish']], 'prompt'),
    [CODEX]:
      '[mcp_servers.db]\ncommand = "db"\ndisabled_tools = ["drop"]\n[mcp_servers.off]\ncommand = "a"\nenabled = false\n',
    'opencode.json': {
      permission: {
        bash: { 'git push *': 'deny' },
        read: { '.env': 'deny', '*/.env': 'deny' },
        edit: { 'infra/*': 'deny' },
      },
    },
    ...loadedByGemini(geminiPolicy({ commandPrefix: 'git push' })),
    ...cursorDenying('Shell(git:push *)', 'Read(**/.env)'),
  });
  expect(
    project.check().inventory.map(({ kind, name, harnesses }) => `${kind} ${name}: ${harnesses}`),
  ).toEqual([
    'rule ask command npm publish|unpublish: codex',
    'rule deny WebFetch: claude',
    'rule deny command git push: claude,codex,cursor,opencode,gemini',
    'rule deny command rm -rf / exact: claude',
    'rule deny edit infra/**: claude,opencode',
    'rule deny mcp db:drop: claude,codex',
    'rule deny read .env: claude,cursor,opencode',
    'server db: claude,codex',
  ]);
});

describe('rules', () => {
  test('a deny that one harness lacks', () => {
    const files = {
      [CLAUDE]: denying('Bash(sudo *)', 'Bash(git push *)'),
      [RULES]: prefixRule(['sudo']),
    };
    expect(audit(files, CHECK)).toMatchObject([
      {
        severity: 'warning',
        rule: 'deny command git push',
        text: '"Bash(git push *)"',
        message: expect.stringContaining('Codex'),
      },
    ]);
  });

  test.each([
    ['a dead copy', { [RULES]: prefixRule(['git push']) }],
    ['an ask', { [RULES]: prefixRule(['git', 'push'], 'prompt') }],
    ['an exact command', { 'opencode.json': { permission: { bash: { 'git push': 'deny' } } } }],
    [
      'a policy file that is not loaded',
      { '.gemini/policies/a.toml': geminiPolicy({ commandPrefix: 'git push' }) },
    ],
  ])('%s does not count', (_, files) => {
    expect(audit({ [CLAUDE]: denying('Bash(git push *)'), ...files }, CHECK)).toMatchObject([
      { file: CLAUDE },
    ]);
  });

  test.each([
    [
      'a star glued on',
      denying('Bash(git push --force:*)'),
      cursorDenying('Shell(git push --force*)'),
    ],
    [
      'another anchor',
      denying('Read(./secrets/**)'),
      { 'opencode.json': { permission: { read: { 'secrets/*': 'deny' } } } },
    ],
    [
      "OpenCode's idiom for .env",
      denying('Read(.env)'),
      { 'opencode.json': { permission: { read: { '*.env': 'deny' } } } },
    ],
    [
      'a whole tool',
      denying('Bash(sudo *)'),
      { 'opencode.json': { permission: { bash: 'deny' } } },
    ],
    [
      'an expression',
      denying('Bash(sudo *)'),
      loadedByGemini(geminiPolicy({ commandRegex: 'su(do|) ' })),
    ],
    ['a built-in refusal', denying('Read(.env)', 'Read(~/.ssh/**)'), { [GEMINI]: {} }],
    ['a harness that cannot say it', denying('Read(.env)', 'Bash(rm -rf /)'), { [CODEX]: '' }],
    ['a server that the other lacks', denying('mcp__db__drop'), cursorDenying()],
    ['a file that does not parse', denying('Bash(sudo *)'), { 'opencode.json': '{' }],
    [
      'Starlark that computes its rules',
      denying('Bash(sudo *)'),
      { [RULES]: 'P = ["sudo"]\nprefix_rule(pattern = P, decision = "forbidden")\n' },
    ],
  ])('%s is no disagreement', (_, settings, files) => {
    expect(audit({ [CLAUDE]: settings, ...files }, CHECK)).toEqual([]);
  });

  test('many rules that the same harnesses lack are one finding', () => {
    const files = {
      [CLAUDE]: denying(...'abcdefg'.split('').map((name) => `Bash(${name} *)`)),
      [CODEX]: '',
    };
    expect(audit(files, CHECK)).toMatchObject([{ message: expect.stringContaining('and 2 more') }]);
  });
});

describe('servers', () => {
  const inCursor = (content) =>
    audit(
      { '.mcp.json': launching('npx', '-y', 'db', './data'), '.cursor/mcp.json': content },
      CHECK,
    );

  test('one that is missing', () => {
    expect(inCursor({ mcpServers: {} })).toMatchObject([{ file: '.mcp.json', server: 'db' }]);
  });

  test('one that differs', () => {
    expect(inCursor(launching('npx', 'db@1.0.0', './data'))).toMatchObject([
      { file: '.cursor/mcp.json', field: 'args', text: '"args": [' },
    ]);
  });

  test('one with two names', () => {
    const { db } = launching('npx', 'db', 'data').mcpServers;
    expect(inCursor({ mcpServers: { database: db } })).toMatchObject([{ server: 'database' }]);
  });

  test('another spelling of the same launch', () => {
    expect(inCursor(launching('cmd', '/c', 'npx', 'db@latest', '${workspaceFolder}/data'))).toEqual(
      [],
    );
  });

  test("a variable where the other has its value, and the client's own name", () => {
    const files = {
      '.mcp.json': launching('db', '--url', '${DB_URL:-db://localhost}', '--host=claude-code'),
      '.cursor/mcp.json': launching('db', '--url', 'db://localhost', '--host=cursor'),
    };
    expect(audit(files, CHECK)).toEqual([]);
  });

  test('harnesses that read .mcp.json have its servers', () => {
    const files = {
      '.mcp.json': launching('db'),
      '.vscode/mcp.json': { servers: {} },
      '.github/hooks/a.json': { version: 1, hooks: {} },
    };
    expect(audit(files, CHECK)).toEqual([]);
  });
});

describe('links', () => {
  test('a linked file is read as each harness reads it', () => {
    const project = repository({
      '.mcp.json': { mcpServers: { db: { command: 'db', env: { A_KEY: '${A_KEY}' } } } },
    });
    project.link('.cursor/mcp.json', '../.mcp.json');
    expect(project.check()).toMatchObject({
      findings: [{ check: 'reference-unexpanded', harness: 'cursor' }],
      inventory: [{ name: 'db', harnesses: ['claude', 'cursor'] }],
    });
  });

  test('linked folders', () => {
    const project = repository({
      '.agents/settings.json': denying('Bash(sudo *)', 'Write(a)'),
      '.agents/rules/team.rules': prefixRule(['sudo']),
    });
    project.link('.claude', '.agents');
    project.link('.codex', '.agents');
    expect(project.check()).toMatchObject({
      findings: [{ check: 'rule-dead', harness: 'claude', line: 5 }],
      inventory: [{ name: 'deny command sudo', harnesses: ['claude', 'codex'] }],
    });
  });

  test("a folder that is also Open Agents' holds no stray", () => {
    const project = repository({
      '.agents/settings.json': {},
      '.agents/mcp.json': launching('db'),
    });
    project.link('.claude', '.agents');
    project.link('.mcp.json', '.agents/mcp.json');
    expect(project.check().findings).toEqual([]);
  });
});
