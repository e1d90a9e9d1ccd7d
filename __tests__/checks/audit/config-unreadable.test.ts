import { expect, test } from '@jest/globals';
import { audit, CLAUDE, CODEX, GEMINI, geminiPolicy, prefixRule } from './support.js';

const RULES = '.codex/rules/team.rules';
const POLICY = '.gemini/policies/team.toml';
const hook = (fields) => [{ hooks: [{ type: 'command', command: 'true', ...fields }] }];
const call = (rest) => `prefix_rule(pattern = ["git", "push"], ${rest})\n`;

test.each([
  [CLAUDE, 'model', { model: 5 }],
  [CLAUDE, 'deny', { permissions: { deny: 'Bash(rm *)' } }],
  [CLAUDE, 'allow', { permissions: { allow: null } }],
  [CLAUDE, 'defaultMode', { permissions: { defaultMode: 'yolo' } }],
  [CLAUDE, 'enabled', { sandbox: { enabled: 'no' } }],
  [CLAUDE, 'timeout', { hooks: { PreToolUse: hook({ timeout: '5' }) } }],
  [CLAUDE, 'hooks', { hooks: { PreToolUse: [{ command: 'true' }] } }],
  ['.mcp.json', 'mcpServers', { servers: {} }],
  [CODEX, 'approval_policy', 'approval_policy = "untrusted"\n'],
  [CODEX, 'neither', '[mcp_servers.db]\ndisabled_tools = ["drop"]\n'],
  [CODEX, 'env', '[mcp_servers.db]\nurl = "https://example.com"\nenv = { A = "b" }\n'],
  [CODEX, 'default_permissions', '[permissions.own]\nextends = ":workspace"\n'],
  ['.codex/hooks.json', 'version', { version: 1, hooks: {} }],
  [RULES, 'decision', prefixRule(['git'], 'deny')],
  [RULES, 'pattern', prefixRule([])],
  [RULES, 'pattern', prefixRule('git push')],
  [RULES, 'justification', call('justification = ""')],
  [RULES, 'reason', call('reason = "why"')],
  [RULES, 'match', call('match = ["git pull"]')],
  [RULES, 'not_match', call('not_match = [["git", "push", "-f"]]')],
  ['opencode.json', 'permission.bash', { permission: { bash: 'block' } }],
  ['opencode.json', 'permissions', { permissions: {} }],
  ['opencode.json', 'type', { mcp: { db: { type: 'http', url: 'https://example.com' } } }],
  ['.opencode/agents/review.md', 'tools', '---\ntools: Read, Grep\n---\n'],
  [POLICY, 'decision', geminiPolicy({ decision: 'ask' })],
  [POLICY, 'priority', geminiPolicy({ priority: 1000 })],
  ['.github/hooks/team.json', 'version', { version: 2, hooks: {} }],
  ['.github/hooks/team.json', 'preToolUse', { version: 1, hooks: { preToolUse: {} } }],
  ['.cursor/cli.json', 'allow', { permissions: { deny: [] } }],
  ['.cursor/cli.json', 'editor', { editor: {}, permissions: { allow: [] } }],
  ['.cursor/hooks.json', 'flat', { version: 1, hooks: { preToolUse: hook() } }],
])('%s is dropped over %s', (file, named, content) => {
  expect(audit({ [file]: content }, 'config-unreadable')).toMatchObject([
    { file, severity: 'error', message: expect.stringContaining(named) },
  ]);
});

test.each([
  ['argsPattern = "\\x2eenv"', 1],
  ['denyMessage = "\\e[1mNo"', 1],
  ['toolAnnotations = {\n  readOnlyHint = false }', 1],
  ['argsPattern = "\\\\x2eenv"', 0],
  ['toolAnnotations = { readOnlyHint = false, }', 0],
])('Gemini CLI reads a policy as TOML 1.0, but for a last comma: %s', (line, count) => {
  const policy = `[[rule]]\ntoolName = "read_file"\ndecision = "deny"\npriority = 900\n${line}\n`;
  const message = expect.stringContaining('TOML 1.1');
  expect(audit({ [POLICY]: policy }, 'config-unreadable')).toMatchObject(
    Array(count).fill({ file: POLICY, line: 5, severity: 'warning', message }),
  );
});

test('what each agent tolerates is no finding', () => {
  const files = {
    [CLAUDE]: {
      unknown: 1,
      enabledMcpjsonServers: 'db',
      env: { PORT: 80 },
      permissions: { deny: [5] },
      hooks: { PostToolUse: [{ command: 'true' }], Unknown: [] },
    },
    '.mcp.json': { mcpServers: { broken: { type: 'local' } } },
    [CODEX]: 'unknown = 1\n[profiles.own]\napproval_policy = "untrusted"\n',
    [RULES]: call(`match = ["git 'push' -f", "/usr/bin/git push"], not_match = ["git pull"]`),
    'opencode.json': { mcpServers: {}, mcp: { own: { enabled: false } } },
    '.opencode/agents/review.md': '---\ndescription: Use when: asked: twice\n---\n',
    '.opencode/agents/README.md': '# Agents\n',
    [GEMINI]: { general: { vimMode: 'yes' } },
    '.github/hooks/team.json': { hooks: { preToolUse: [5] } },
  };
  expect(audit(files, 'config-unreadable')).toEqual([]);
});
