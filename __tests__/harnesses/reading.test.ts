import { describe, expect, test } from '@jest/globals';
import { diskWorkspace } from '../../src/files/workspace/disk.js';
import { nativeHooks } from '../../src/harnesses/common/hooks/reading.js';
import { nativeRules } from '../../src/harnesses/common/rules/reading.js';
import { defaultRuleName } from '../../src/model/subject.js';
import { loadSetups } from '../../src/plan/project/setups.js';
import { deny, listing } from '../support/policies.js';
import { repository } from '../support/repository.js';

const CLAUDE = '.claude/settings.json';

function setupOf(id, files) {
  const workspace = diskWorkspace(repository(files).root);
  return loadSetups(workspace, [id]).find(({ active }) => active);
}

/** Each rule as a policy would name it, with whatever sets it apart. */
function rulesOf(id, files) {
  return nativeRules(setupOf(id, files)).map(({ effect, spelling, apart, sense }) => {
    const { subject, fault } = sense();
    const name = subject ? defaultRuleName(effect, subject) : `${effect} ${spelling}`;
    return [name, apart, fault && 'dead'].filter(Boolean).join(', ');
  });
}

test.each([
  [
    'claude',
    {
      [CLAUDE]: {
        permissions: { allow: ['Bash(node:*)'], deny: ['// why', 'Write(a)', 'Read(!b)'] },
      },
      '.claude/settings.local.json': { permissions: { allow: ['mcp__db'] } },
    },
    [
      'deny Write(a), dead',
      'deny Read(!b), exception',
      'allow command node',
      'allow mcp db:*, personal',
    ],
  ],
  [
    'codex',
    {
      '.codex/rules/team.rules': 'prefix_rule(pattern = ["node"])\n',
      '.codex/config.toml':
        '[mcp_servers.db]\ncommand = "db"\ntools.get.approval_mode = "approve"\n',
    },
    ['allow command node', 'allow mcp db:get'],
  ],
  [
    'cursor',
    {
      '.cursor/cli.json': { permissions: { allow: ['Shell(node)'], deny: ['Bash(rm)'] } },
      '.cursor/permissions.json': { terminalAllowlist: ['npm:test *'], mcpAllowlist: ['db:get'] },
    },
    ['deny Bash(rm), dead', 'allow command node', 'allow command npm test', 'allow mcp db:get'],
  ],
  [
    'opencode',
    {
      'opencode.json': {
        permission: { bash: { 'node *': 'allow' } },
        agent: { plan: { permission: { bash: { 'rm *': 'deny' } } } },
      },
    },
    ['allow command node', 'deny command rm, agent'],
  ],
  [
    'gemini',
    { '.gemini/settings.json': { tools: { allowed: ['run_shell_command(node)'] } } },
    ['allow command node'],
  ],
  [
    'vscode',
    {
      '.vscode/settings.json': {
        'chat.tools.terminal.autoApprove': { node: true, rm: { approve: false } },
      },
    },
    ['allow command node', 'ask command rm, qualified'],
  ],
  [
    'devin',
    { '.devin/config.json': { permissions: { allow: ['Exec(node)'] } } },
    ['allow command node'],
  ],
])("%s's rules are read with the allows among them", (id, files, expected) => {
  expect(rulesOf(id, files)).toEqual(expected);
});

test('hooks are read in either layout, with the place of each handler', () => {
  const summary = (setup) =>
    nativeHooks(setup.files).map(({ matcher, handlers, isVoid }) => ({
      matcher,
      handlers: handlers.map(({ fields, at }) => `${at.path.join('.')} ${fields.command}`),
      isVoid,
    }));
  const group = { matcher: 'bash', hooks: [{ type: 'command', command: 'a' }] };

  expect(summary(setupOf('claude', { [CLAUDE]: { hooks: { PreToolUse: [group] } } }))).toEqual([
    { matcher: 'bash', handlers: ['hooks.PreToolUse.0.hooks.0 a'], isVoid: true },
  ]);
  expect(
    summary(setupOf('cursor', { '.cursor/hooks.json': { hooks: { stop: [{ command: 'b' }] } } })),
  ).toEqual([{ handlers: ['hooks.stop.0 b'], isVoid: false }]);
});

describe.each(['Read(!.env)', 'Read(./!.env)'])('beside %s in Claude Code', (negation) => {
  const project = (rule) =>
    repository({
      'checkrein.toml': listing('claude') + deny({ read: ['.env'] }),
      [CLAUDE]: { permissions: { deny: [rule, negation] } },
    });

  test('an unanchored rule is not in place, and sync adds one that is', () => {
    const cancelled = project('Read(.env)');
    expect(cancelled.check()).toMatchObject({ exit: 1, coverage: [{ inPlace: false }] });
    cancelled.sync();
    expect(cancelled.json(CLAUDE).permissions.deny).toContain('Read(/**/.env)');
    expect(cancelled.check()).toMatchObject({ exit: 0, coverage: [{ inPlace: true }] });
  });

  test('an anchored rule holds', () => {
    expect(project('Read(/**/.env)').check()).toMatchObject({ exit: 0, findings: [] });
  });
});

test('a dead rule in the entry of a server is in no inventory', () => {
  const { inventory } = repository({
    '.codex/config.toml': '[mcp_servers.db]\ncommand = "db"\ntools."d*".approval_mode = "prompt"\n',
  }).check();
  expect(inventory.map(({ kind }) => kind)).toEqual(['server']);
});
