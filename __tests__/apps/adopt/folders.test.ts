import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { githubToken } from '../../support/credentials.js';
import { deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { ENVIRONMENT, repository } from '../../support/repository.js';

const API = 'packages/api/.claude/settings.json';
const PACKAGES = { 'packages/api/README.md': '', 'packages/web/README.md': '' };
const FOLDERS = 'folders = ["packages/*"]\n';

function synced(rules, settings = '') {
  const project = repository({
    'checkrein.toml': listing('claude', 'gemini') + FOLDERS + settings + rules,
    ...PACKAGES,
  });
  project.sync();
  return project;
}

test.each([
  ['.env', ['Read(/**/.env)']],
  ['packages/api/secrets/**', ['Read(/secrets/**)']],
  ['packages/*/key.pem', ['Read(/key.pem)']],
  ['packages/', ['Read(/**)']],
  ['api', ['Read(/**)']],
  ['**/api/dist', ['Read(/**/api/dist)', 'Read(/dist)']],
  ['~/.ssh/**', ['Read(~/.ssh/**)']],
  ['secrets/**', []],
  ['packages/web/x', []],
])('%s becomes %j in packages/api', (pattern, expected) => {
  const project = synced(NO_FORCE_PUSH + deny({ read: [pattern] }));
  expect(project.json(API).permissions.deny.slice(1)).toEqual(expected);
});

test('a folder is checked like the root, under the one lock', () => {
  const project = synced(NO_FORCE_PUSH + server('a', { command: 'a' }));
  expect(project.check()).toMatchObject({ findings: [], changes: [] });
  expect(project.json('packages/web/.gemini/settings.json').mcpServers).toHaveProperty('a');
  expect(Object.keys(project.snapshot()).filter((file) => /lock$|\.mcp\.json$/.test(file))).toEqual(
    ['.mcp.json', 'checkrein.lock'],
  );

  project.write(API, { env: { GITHUB_TOKEN: githubToken() } });
  project.write('packages/web/.claude/settings.json', '{,}');
  expect(
    project
      .check()
      .findings.map(({ check, file }) => `${check} ${file}`)
      .toSorted(),
  ).toEqual([
    'config-unreadable packages/web/.claude/settings.json',
    `rule-missing ${API}`,
    `secret-literal ${API}`,
  ]);
});

test('a folder that leaves the policy loses our files, and coverage states the limit', () => {
  const project = synced(NO_FORCE_PUSH);
  expect(project.check().coverage[0].caveat).not.toContain('subfolder');

  project.write('checkrein.toml', listing('claude', 'gemini') + NO_FORCE_PUSH);
  project.sync();
  expect(Object.keys(project.snapshot()).filter((file) => file.startsWith('packages/'))).toEqual(
    Object.keys(PACKAGES),
  );
  expect(project.check().coverage[0].caveat).toContain('Started in a subfolder');
});

test("a folder's hook runs the one guard, which knows the paths outside that folder", () => {
  const project = synced(deny({ read: ['secrets/**'] }), 'guard = true\n');
  expect(project.exists('packages/api/.checkrein')).toBe(false);

  const cwd = project.at('packages/api');
  const answer = (command) =>
    spawnSync('sh', ['-c', project.json(API).hooks.PreToolUse[0].hooks[0].command], {
      cwd,
      env: { ...ENVIRONMENT, CLAUDE_PROJECT_DIR: cwd },
      input: JSON.stringify({
        hook_event_name: 'PreToolUse',
        cwd,
        tool_name: 'Bash',
        tool_input: { command },
      }),
      encoding: 'utf8',
    }).stdout;
  expect(answer('cat ../../secrets/key')).toContain('"deny"');
  expect(answer('cat secrets/key')).toBe('');

  project.write(API, { ...project.json(API), disableAllHooks: true });
  expect(project.findings('rule-overridden')).toMatchObject([{ file: API }]);
});

test("a folder may link to the root's servers, and not to its rules", () => {
  const project = synced(NO_FORCE_PUSH + server('a', { command: 'a' }));
  project.link('packages/api/.mcp.json', '../../.mcp.json');
  expect(project.check().findings).toEqual([]);

  project.remove('packages/web/.claude');
  project.link('packages/web/.claude', '../../.claude');
  expect(project.findings('config-unreadable')).toMatchObject([
    { message: expect.stringContaining('packages/web/.claude/settings.json leads to') },
  ]);
});

test('`list` does not call a rule in place while the guard that enforces it is missing', () => {
  const project = repository({
    'checkrein.toml': `${listing('codex')}guard = true\n${deny({ read: ['.env'] })}`,
  });
  const status = () =>
    JSON.parse(project.run('list', '--format', 'json').stdout).items.find(
      ({ kind }) => kind === 'rule',
    ).status;
  expect(status()).toBe('missing');
  project.sync();
  expect(status()).toBe('in place');
});
