import { expect, test } from '@jest/globals';
import { accept, ask, deny, listing } from '../../support/policies.js';
import { repository } from '../../support/repository.js';
import { synced } from './support.js';

const CHECK = 'rule-example-failed';
const forcePush = (examples) =>
  deny({ id: 'force', command: ['git', 'push', '--force'], ...examples });
const failing = (project) => project.findings(CHECK).map(({ harness }) => harness);

test('a spelling that native rules miss fails on its line, until the guard is on', () => {
  const rule = forcePush({ blocks: ['git push --force', 'git push -f'], passes: ['git push'] });
  const project = synced(listing('claude', 'codex') + rule);
  const column = 'blocks = ["git push --force",'.length + 1;
  expect(project.findings(CHECK)).toMatchObject([
    {
      severity: 'error',
      harness: 'claude',
      rule: 'force',
      file: 'checkrein.toml',
      line: 7,
      column,
    },
    { harness: 'codex', message: expect.stringContaining('lets through `git push -f`') },
  ]);

  project.write('checkrein.toml', `${listing('claude', 'codex')}guard = true\n${rule}`);
  expect(project.findings(CHECK)).toMatchObject(Array(2).fill({ repairCommand: 'checkrein sync' }));
  project.sync();
  expect(project.check()).toMatchObject({ exit: 0, findings: [] });

  project.remove('.codex/hooks.json');
  expect(failing(project)).toEqual(['codex']);
});

test('hand-written rules count, for and against', () => {
  const project = synced(
    listing('claude') +
      forcePush({ blocks: ['git push -f'], passes: ['git push --force-with-lease'] }),
    {
      '.claude/settings.json': {
        permissions: { deny: ['Bash(git push -f *)', 'Bash(git push --force*)'] },
      },
    },
  );
  expect(project.findings(CHECK)).toMatchObject([
    {
      line: 8,
      message: expect.stringContaining('`Bash(git push --force*)` in .claude/settings.json'),
    },
  ]);
});

test("a prompt does not block for a deny rule, nor stop a deny rule's `passes`", () => {
  const rules = (examples) => forcePush(examples) + ask({ command: ['git', 'push'] });
  expect(failing(synced(listing('claude') + rules({ passes: ['git push -f'] })))).toEqual([]);
  expect(
    synced(listing('claude') + rules({ blocks: ['git push -f'] })).findings(CHECK),
  ).toMatchObject([{ message: expect.stringContaining('only asks about') }]);
});

test('paths and tools are examples too, and what is built in is no fault', () => {
  const rules = [
    deny({ read: ['.env', '~/.ssh/'], blocks: ['app/.env', '~/.ssh/id'], passes: ['.env.local'] }),
    ask({ edit: ['infra/'], blocks: ['infra/a.tf'], passes: ['package.json', 'infra/README.md'] }),
    deny({ mcp: 'db:drop', blocks: ['db:drop', 'drop'], passes: ['db:query'] }),
  ];
  const findings = synced(listing('claude', 'opencode', 'gemini') + rules.join('')).findings(CHECK);
  expect(findings.map(({ harness, rule }) => `${harness} ${rule}`).toSorted()).toEqual([
    'claude ask edit infra/',
    'gemini ask edit infra/',
    'opencode ask edit infra/',
    'undefined deny mcp db:drop',
  ]);
});

test('an accepted gap is not reported a second time, and a failure can be accepted', () => {
  const policy = listing('claude', 'copilot') + forcePush({ blocks: ['git push -f'] });
  expect(failing(repository({ 'checkrein.toml': policy }))).toEqual(['claude', 'copilot']);
  expect(failing(synced(policy))).toEqual(['claude']);
  expect(synced(policy + accept({ check: CHECK, rule: 'force' })).check().exit).toBe(0);
});
