import { describe, expect, test } from '@jest/globals';
import { ask, deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { repository } from '../../support/repository.js';
import { outcomesIn, synced } from './support.js';

describe('the harnesses that are known from documentation', () => {
  const rules = [
    NO_FORCE_PUSH,
    ask({ command: ['make', 'deploy'] }),
    ask({ command: ['npm', 'publish'], exact: true }),
    deny({ read: ['.env', '~/.ssh/'] }),
    ask({ edit: ['app/[id]/'] }),
    deny({ mcp: 'db:drop' }),
    server('db', { command: 'db' }),
  ];
  const project = synced(listing('cursor', 'devin', 'vscode', 'zed') + rules.join(''));
  const judges = ['cursor', 'devin', 'vscode', 'zed'].map((id) => outcomesIn(project, id));

  test.each([
    ['command', 'ls && git push --force origin', 'deny deny pass pass'],
    ['command', 'git push --force-with-lease', 'pass pass pass pass'],
    ['command', 'make deploy prod', 'pass ask ask pass'],
    ['command', 'npm publish', 'pass pass ask pass'],
    ['command', 'npm publish --dry-run', 'pass pass pass pass'],
    ['read', 'app/.env', 'deny deny pass pass'],
    ['read', '~/.ssh/id', 'deny deny pass pass'],
    ['read', '.env.example', 'pass pass pass pass'],
    ['mcp', 'db:drop', 'deny deny pass pass'],
    ['mcp', 'db:dropped', 'pass pass pass pass'],
  ])('%s %s', (kind, subject, outcomes) => {
    expect(judges.map((judge) => judge(kind, subject)).join(' ')).toBe(outcomes);
  });

  test('VS Code has no workspace setting that asks before an edit', () => {
    const [, , vscode] = judges;
    expect(vscode('edit', 'app/[id]/a')).toBe('pass');
  });
});

test('a rule in a file that Claude Code ignores stops nothing', () => {
  const settings = { permissions: { deny: ['Bash(make *)'] } };
  const outcome = (files) => outcomesIn(repository(files), 'claude')('command', 'make');
  expect(outcome({ '.claude/settings.json': settings })).toBe('deny');
  expect(outcome({ '.claude/settings.json': { ...settings, model: 5 } })).toBe('pass');
  expect(outcome({ '.claude/settings.json': {}, '.claude/settings.local.json': settings })).toBe(
    'pass',
  );
});

test('Claude Code follows a link to a denied file', () => {
  const project = synced(listing('claude') + deny({ read: ['.env'] }), { '.env': '' });
  project.link('settings', '.env');
  expect(outcomesIn(project, 'claude')('read', 'settings')).toBe('deny');
});

test('one bad .rules file drops the good ones in Codex', () => {
  const project = synced(listing('codex') + NO_FORCE_PUSH);
  expect(outcomesIn(project, 'codex')('command', 'git push --force')).toBe('deny');
  project.write('.codex/rules/bad.rules', 'prefix_rule(pattern = [');
  expect(outcomesIn(project, 'codex')('command', 'git push --force')).toBe('pass');
});

test("a Codex permission profile's paths count", () => {
  const config = `default_permissions = "team"
[permissions.team.filesystem.":workspace_roots"]
"*.key" = "deny"
infra = "read"
`;
  const judge = outcomesIn(repository({ '.codex/config.toml': config }), 'codex');
  expect([judge('read', 'a.key'), judge('read', 'app/a.key')]).toEqual(['deny', 'pass']);
  expect([judge('edit', 'infra/a'), judge('read', 'infra/a')]).toEqual(['ask', 'pass']);
});

test("the default agent's own permissions win in OpenCode", () => {
  const agent = { build: { permission: { bash: 'allow' } } };
  const project = synced(listing('opencode') + NO_FORCE_PUSH);
  project.write('opencode.json', { agent });
  expect(outcomesIn(project, 'opencode')('command', 'git push --force')).toBe('pass');
});

test('patterns that make a backtracking engine hang are judged', () => {
  const stars = '*a'.repeat(40);
  const project = repository({
    '.claude/settings.json': { permissions: { deny: [`Bash(${stars}b)`, `Read(${stars}b)`] } },
    '.gemini/settings.json': { policyPaths: ['.gemini/policies'] },
    '.gemini/policies/a.toml': `[[rule]]
toolName = "run_shell_command"
commandRegex = "${'.*a'.repeat(40)}b"
decision = "deny"
priority = 900
`,
  });
  const [claude, gemini] = ['claude', 'gemini'].map((id) => outcomesIn(project, id));
  const name = 'a'.repeat(200);
  expect([claude('command', name), claude('read', name), gemini('command', name)]).toEqual([
    'pass',
    'pass',
    'pass',
  ]);
  expect([claude('read', `${name}b`), gemini('command', `${name}b`)]).toEqual(['deny', 'deny']);
});
