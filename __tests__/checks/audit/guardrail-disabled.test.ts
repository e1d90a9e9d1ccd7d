import { expect, test } from '@jest/globals';
import { audit, CLAUDE, CODEX, GEMINI, prefixRule } from './support.js';

const lines = (files) =>
  audit(files, 'guardrail-disabled').map(
    ({ severity, text }) => `${severity} ${text.replace(/,$/, '')}`,
  );

test('Claude Code', () => {
  const settings = {
    disableAllHooks: true,
    enableAllProjectMcpServers: true,
    permissions: { defaultMode: 'acceptEdits', allow: ['Bash(ls *)', 'Bash(*)'] },
    sandbox: { enabled: false, autoAllowBashIfSandboxed: true },
  };
  expect(lines({ [CLAUDE]: settings })).toEqual([
    'warning "disableAllHooks": true',
    'warning "enableAllProjectMcpServers": true',
    'warning "defaultMode": "acceptEdits"',
    'warning "Bash(*)"',
    'warning "enabled": false',
  ]);
});

test('a mode that Claude Code ignores in a project is only a notice', () => {
  expect(lines({ [CLAUDE]: { permissions: { defaultMode: 'bypassPermissions' } } })).toEqual([
    'notice "defaultMode": "bypassPermissions"',
  ]);
});

test("a developer's own settings may skip prompts", () => {
  const own = { enableAllProjectMcpServers: true, permissions: { allow: ['Bash'] } };
  expect(lines({ [CLAUDE]: {}, '.claude/settings.local.json': own })).toEqual([]);
});

test('Codex, which ignores a profile in a project', () => {
  const config = `sandbox_mode = "danger-full-access"
approvals_reviewer = "auto_review"
[profiles.fast]
approval_policy = "never"
[mcp_servers.a]
command = "a"
default_tools_approval_mode = "approve"
[mcp_servers.b]
command = "b"
tools.list.approval_mode = "approve"
`;
  const shell = prefixRule(['bash', '-lc'], 'allow');
  const rules = shell + prefixRule(['bash', 'scripts/test.sh'], 'allow');
  expect(lines({ [CODEX]: config, '.codex/rules/team.rules': rules })).toEqual([
    'warning sandbox_mode = "danger-full-access"',
    `warning ${shell.trim()}`,
    'warning approvals_reviewer = "auto_review"',
    'warning default_tools_approval_mode = "approve"',
    'notice tools.list.approval_mode = "approve"',
  ]);
});

test('Gemini CLI', () => {
  const settings = {
    policyPaths: ['.gemini/policies'],
    general: { defaultApprovalMode: 'auto_edit' },
    tools: { allowed: ['run_shell_command(ls)', 'ShellTool'] },
    hooksConfig: { enabled: false },
    mcpServers: { a: { command: 'a', trust: true }, b: { command: 'b', trust: false } },
  };
  expect(lines({ [GEMINI]: settings })).toEqual([
    'warning "policyPaths": [',
    'warning "defaultApprovalMode": "auto_edit"',
    'warning "ShellTool"',
    'warning "enabled": false',
    'warning "trust": true',
  ]);
});

test.each([
  ['.cursor/cli.json', { permissions: { allow: ['Shell(ls)', 'Shell(*)'] } }, 'warning "Shell(*)"'],
  ['.cursor/permissions.json', { mcpAllowlist: ['*:*'] }, 'warning "*:*"'],
  ['.github/hooks/team.json', { disableAllHooks: true }, 'warning "disableAllHooks": true'],
  [
    '.vscode/settings.json',
    { 'chat.tools.global.autoApprove': true },
    'warning "chat.tools.global.autoApprove": true',
  ],
  ['opencode.json', { permission: { bash: { '*': 'allow' } } }, 'notice "*": "allow"'],
])('%s', (file, content, expected) => {
  expect(lines({ [file]: content })).toEqual([expected]);
});
