import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { audit, CLAUDE, CODEX, denying, GEMINI, geminiPolicy, loadedByGemini } from './support.js';

const CURSOR = '.cursor/cli.json';
const local = { command: 'serve' };
const cursorDenying = (...deny) => ({ permissions: { allow: [], deny } });
const linesOf = (files, check) => audit(files, check).map(({ text }) => text);
const checksIn = (files) =>
  repository(files)
    .check()
    .findings.map(({ check }) => check);

const profile = (name, more = '') =>
  `[permissions.${name}]\n${more}[permissions.${name}.filesystem.":workspace_roots"]\n"keys" = "deny"\n`;

test.each([
  [
    'a route in brackets',
    { [CLAUDE]: denying('Read(/app/[id]/*)', 'Read(*.[ch])'), 'app/[id]/a': '' },
    '"Read(/app/[id]/*)",',
  ],
  ['a rule that is no string', { [CLAUDE]: denying(7) }, '7'],
  [
    "Copilot's tool list in Claude Code",
    {
      '.mcp.json': {
        mcpServers: { a: { ...local, tools: ['read'] }, b: { ...local, tools: ['*'] } },
      },
    },
    '"tools": [',
  ],
  [
    'an unselected Codex profile',
    { [CODEX]: `default_permissions = ":workspace"\n${profile('safe')}` },
    '[permissions.safe]',
  ],
  [
    "a Codex project's `profile`",
    { [CODEX]: 'profile = "safe"\n[profiles.safe]\nsandbox_mode = "read-only"\n' },
    'profile = "safe"',
  ],
  [
    '`disabled` in Codex',
    { [CODEX]: '[mcp_servers.a]\ncommand = "a"\ndisabled = true\n' },
    'disabled = true',
  ],
  [
    'an .mjs plugin',
    {
      'opencode.json': { plugin: ['./.opencode/plugins/listed.mjs'] },
      '.opencode/plugins/listed.mjs': '// listed',
      '.opencode/plugins/guard.mjs': '// unlisted',
    },
    '// unlisted',
  ],
  [
    'a plugin that is not there',
    {
      'opencode.json': { plugin: ['./gone.js', './dist/built.js', 'a-package'] },
      '.gitignore': 'dist/\n',
    },
    '"./gone.js",',
  ],
  [
    "a folder's bare name in OpenCode",
    { 'opencode.json': { permission: { read: { keys: 'deny' } } }, 'keys/a': '' },
    '"keys": "deny"',
  ],
  [
    '.opencode/config.json',
    { '.opencode/config.json': '{ "permission": "ask" }' },
    '{ "permission": "ask" }',
  ],
  [
    "Claude Code's tool name in Gemini CLI",
    { [GEMINI]: { tools: { exclude: ['ShellTool', 'Bash'] } } },
    '"Bash"',
  ],
  [
    'a glob for an expression',
    loadedByGemini(geminiPolicy({ toolName: 'read_file', argsPattern: '*.pem' })),
    expect.stringContaining('*.pem'),
  ],
  [
    'a misspelt event in Cursor',
    { '.cursor/hooks.json': { version: 1, hooks: { PreToolUse: [local] } } },
    '"PreToolUse": [',
  ],
  [
    'a misspelt event in Copilot CLI',
    { '.github/hooks/a.json': { hooks: { pre_tool_use: [local], PreToolUse: [local] } } },
    '"pre_tool_use": [',
  ],
])('%s is a dead rule', (_, files, line) => {
  expect(linesOf(files, 'rule-dead')).toEqual([line]);
});

test.each([
  [
    'an undefined Codex profile',
    { [CODEX]: 'default_permissions = "gone"\n' },
    'default_permissions = "gone"',
  ],
  [
    'extending full access',
    { [CODEX]: `default_permissions = "a"\n${profile('a', 'extends = ":danger-full-access"\n')}` },
    'extends = ":danger-full-access"',
  ],
  [
    'a missing {file:…}, unless git ignores it',
    {
      '.opencode/opencode.json': {
        agent: { a: { prompt: '{file:./gone.md}' }, b: { prompt: '{file:./here.md}' } },
        username: '{file:../.local/name} {file:~/name}',
      },
      '.opencode/here.md': '',
      '.gitignore': '.local/\n',
    },
    '"prompt": "{file:./gone.md}"',
  ],
])('%s stops the agent', (_, files, line) => {
  expect(linesOf(files, 'config-unreadable')).toEqual([line]);
});

test('a link that git checked out as text is named as one', () => {
  const files = { '.mcp.json': { mcpServers: {} }, '.cursor/mcp.json': '../.mcp.json' };
  expect(audit(files, 'config-unreadable')).toMatchObject([
    { repair: expect.stringContaining('core.symlinks') },
  ]);
});

test.each([
  [{ [CODEX]: '[mcp_servers."a b"]\ncommand = "a"\n' }, '[mcp_servers."a b"]'],
  [
    { [CODEX]: '[mcp_servers.a]\ntype = "sse"\nurl = "https://a.example/sse"\n' },
    '[mcp_servers.a]',
  ],
  [{ '.cursor/mcp.json': { servers: { a: local } } }, '"servers": {'],
])('%j gives no working server', (files, line) => {
  expect(linesOf(files, 'server-unsupported')).toEqual([line]);
});

test('a `!` line that takes back a whole line of an ignore file overrides it', () => {
  const files = {
    [CURSOR]: cursorDenying(),
    '.cursorignore': '!a\na\n.env*\n!.env.example\nkeys/\n!keys/\n',
  };
  expect(linesOf(files, 'rule-overridden')).toEqual(['!keys/']);
});

test("Gemini CLI's `mcp.allowed` approves calls, over a deny of low priority", () => {
  const rules = geminiPolicy(
    { toolName: 'mcp_db_drop', priority: 50 },
    { toolName: 'mcp_db_wipe' },
  );
  const project = repository(
    loadedByGemini(rules, { mcp: { allowed: ['db'] }, mcpServers: { db: local } }),
  );
  expect(project.check().findings).toMatchObject([
    { check: 'rule-overridden', file: GEMINI, message: expect.stringMatching(/`mcp_db_drop`\./) },
    { check: 'guardrail-disabled', file: GEMINI },
  ]);
});

test.each([
  [
    {
      'opencode.json': {
        permission: { gh_delete: 'deny', db_drop: 'deny', doom_loop: 'ask' },
        mcp: { db: { type: 'local', command: ['db'] } },
      },
    },
    '"gh_delete": "deny",',
  ],
  [
    {
      [GEMINI]: { tools: { exclude: ['mcp_db_drop', 'mcp_gh_delete'] }, mcpServers: { db: local } },
    },
    '"mcp_gh_delete"',
  ],
])('a tool name that starts with no declared server is unmatched', (files, line) => {
  expect(linesOf(files, 'rule-unmatched')).toEqual([line]);
});

describe('no disagreement', () => {
  test.each([
    [
      "over Cursor's `words:*`",
      {
        [CLAUDE]: denying('Bash(git reset --hard:*)'),
        [CURSOR]: cursorDenying('Shell(git reset --hard:*)'),
      },
    ],
    [
      'over a path in the ignore files',
      {
        [CLAUDE]: denying('Read(/keys/**)'),
        [CURSOR]: cursorDenying(),
        [GEMINI]: {},
        '.cursorignore': 'keys/\n',
        '.geminiignore': '/keys\n',
      },
    ],
    [
      'over a server that a setting switches off',
      {
        '.mcp.json': { mcpServers: { a: local } },
        [CLAUDE]: { disabledMcpjsonServers: ['a'] },
        [GEMINI]: { mcp: { excluded: ['b'] }, mcpServers: { b: { command: 'b', enabled: false } } },
      },
    ],
  ])('%s', (_, files) => {
    expect(checksIn(files)).toEqual([]);
  });
});

test('the rules of a Codex profile that the selected one extends count', () => {
  const config =
    `default_permissions = "a"\n[permissions.a]\nextends = "b"\n${profile('b')}`.replace(
      '"keys"',
      '"**/keys"',
    );
  expect(repository({ [CODEX]: config }).check()).toMatchObject({
    findings: [],
    inventory: [{ name: 'deny read keys' }],
  });
});

test('a Codex profile that a subagent selects is in use', () => {
  const files = {
    [CODEX]: `default_permissions = ":workspace"\n${profile('safe')}`,
    '.codex/agents/reader.toml': 'default_permissions = "safe"\n',
  };
  expect(checksIn(files)).toEqual([]);
});

test('a server that the settings switch off is not undeclared', () => {
  const files = {
    'checkrein.toml': 'harnesses = ["claude"]\n',
    '.mcp.json': { mcpServers: { off: local, on: local } },
    [CLAUDE]: { disabledMcpjsonServers: ['off'] },
  };
  expect(linesOf(files, 'server-undeclared')).toEqual(['"on": {']);
});
