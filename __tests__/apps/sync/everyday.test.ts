import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { denyCommand, SETTINGS, synced } from '../../support/github/scenario.js';
import { repository, ROOT } from '../../support/repository.js';

const PUSH = denyCommand('git', 'push');
const READ = '[[policy.rules]]\neffect = "deny"\nread = [".env"]\n';
const GEMINI_DENY =
  '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "git push"\ndecision = "deny"\npriority = 500\n';
const open = ({ findings }) => findings.filter(({ severity }) => severity !== 'notice');

describe('a formatter', () => {
  const HOOK = '[[hooks]]\nevent = "pre_tool_use"\ncommand = "echo hi"\n';
  const PLUGIN = '.opencode/plugins/checkrein.js';
  const withPlugins = () => {
    const project = repository({
      'checkrein.toml': `harnesses = ["opencode", "copilot", "claude"]\nmask = true\nindex_skill = true\n${HOOK}${PUSH}${READ}`,
    });
    project.sync('--accept-unenforced');
    project.commit();
    return project;
  };

  test('may lay out every file outside .checkrein/', () => {
    const project = withPlugins();
    const style = [
      '--use-tabs',
      '--prose-wrap=always',
      '--no-semi',
      '--arrow-parens=avoid',
      '--quote-props=consistent',
      '--print-width=50',
      '--trailing-comma=none',
    ];
    project.write('.prettierignore', '.checkrein/\n');
    const prettier = `${ROOT}/node_modules/prettier/bin/prettier.cjs`;
    spawnSync(process.execPath, [prettier, '--no-config', '--write', ...style, '.'], {
      cwd: project.root,
    });
    expect(project.git('diff', '--name-only').match(/plugins\/checkrein/g)).toHaveLength(3);

    const report = project.check('--base', 'HEAD');
    expect(open(report)).toEqual([]);
    expect(report).toMatchObject({ changes: [], access: [] });
    const formatted = project.snapshot();
    project.sync();
    expect({ ...project.snapshot(), 'checkrein.lock': '' }).toEqual({
      ...formatted,
      'checkrein.lock': '',
    });
  });

  test.each([
    [PLUGIN, "'pass') return;", "'pass'); return;"],
    [PLUGIN, 'throw new', '// throw new'],
    [PLUGIN, "'pass'", "'deny'"],
    ['.checkrein/guard.mjs', /$/, '\n\n'],
  ])('excuses no other change to %s: %s', (file, from, to) => {
    const project = withPlugins();
    project.replace(file, from, to);
    expect(project.findings('file-drifted')).toMatchObject([{ file }]);
  });

  test.each([
    ['biome.json', '`"!.checkrein"`', '{"files":{"includes":["**","!.checkrein"]}}'],
    ['dprint.json', '`excludes`', '{"excludes":[".checkrein/"]}'],
  ])('with %s is told how to keep out, until it does', (file, advice, excluding) => {
    const notesOf = (project, command) =>
      JSON.parse(project.run(command, '--format', 'json').stdout).notes.join();
    const project = repository({ [file]: '{}', [SETTINGS]: {} });
    expect(notesOf(project, 'init')).toContain(advice);
    expect(notesOf(project, 'sync')).toContain(advice);
    expect(notesOf(repository({ [file]: excluding }), 'init')).toBe('');
  });
});

test('a new package under `folders` is one finding, and the root keeps its rules', () => {
  const project = repository({
    'checkrein.toml': `harnesses = ["claude", "gemini"]\nguard = true\nfolders = ["packages/*"]\n${PUSH}${denyCommand('rm')}[servers.docs]\nurl = "https://example.com/mcp"\n`,
    'packages/old/index.js': '',
  });
  project.sync();
  project.write('packages/new/index.js', '');
  const report = project.check();
  expect(report.findings).toMatchObject([
    { severity: 'error', line: 3, message: expect.stringContaining('`packages/new`') },
  ]);
  expect(report.coverage.filter(({ inPlace }) => !inPlace)).toEqual([]);

  project.sync();
  expect(project.check().findings).toEqual([]);
  project.replace(`packages/new/${SETTINGS}`, 'Bash(rm *)', 'Bash(ls *)');
  expect(project.findings('rule-missing')).toHaveLength(1);
});

describe('a checkout that has another owner', () => {
  // Git's own switch for this, as a test cannot count on the right to give files away.
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };

  test('is read by the Action', async () => {
    const world = await synced();
    world.switchTo('feature');
    world.drift('rm');
    const run = await world.onPullRequest('feature', { 'report-file': 'report.json' }, { env });
    expect(run.clone.json('report.json')).toMatchObject({
      commit: expect.any(String),
      findings: [{ check: 'rule-missing' }],
    });
  });

  test("is trusted only in the runner's workspace", () => {
    const [project, other] = [repository({ [SETTINGS]: {} }), repository()];
    project.commit();
    const failures = (GITHUB_WORKSPACE) =>
      project.findings('lookup-failed', '--base', 'HEAD', { env: { ...env, GITHUB_WORKSPACE } });
    expect(failures(project.root)).toEqual([]);
    expect(failures(other.root)).toHaveLength(1);
    expect(failures(undefined)).toHaveLength(1);
  });
});

test.each([
  ['claude', SETTINGS, { permissions: { deny: ['Bash(git push:*)'] } }],
  [
    'codex',
    '.codex/rules/team.rules',
    'prefix_rule(pattern=["git", "push"], decision="forbidden")\n',
  ],
  ['gemini', '.gemini/policies/team.toml', GEMINI_DENY],
])("softening a rule names %s's own deny, which is still in force", (harness, file, content) => {
  const project = repository({
    'checkrein.toml': `harnesses = ["${harness}"]\n${PUSH}id = "push"\n`,
    '.gemini/settings.json': { policyPaths: ['.gemini/policies/team.toml'] },
    [file]: content,
  });
  project.sync();
  project.replace('checkrein.toml', '"deny"', '"ask"');
  const { findings } = JSON.parse(project.sync('--format', 'json').stdout);
  expect(findings.filter(({ check }) => check === 'rule-stale')).toMatchObject([
    { severity: 'warning', file },
  ]);
});

test("where the disk has no run bits, a skill's copies get theirs through git", () => {
  const [source, copy] = ['skills/deploy/run.sh', '.claude/skills/deploy/run.sh'];
  const project = repository({
    'checkrein.toml': 'harnesses = ["claude"]\nskills = ["skills/*"]\n',
    'skills/deploy/SKILL.md': '---\nname: deploy\ndescription: Deploys.\n---\n',
    [source]: '#!/bin/sh\n',
  });
  project.git('config', 'core.fileMode', 'false');
  const modeAfterSync = (chmod) => {
    project.git('add', `--chmod=${chmod}`, source);
    project.sync();
    fs.chmodSync(project.at(copy), 0o644);
    project.commit();
    expect(project.check().findings).toEqual([]);
    return project.git('ls-tree', 'HEAD', copy).slice(0, 6);
  };
  expect(['+x', '-x', '+x'].map(modeAfterSync)).toEqual(['100755', '100644', '100755']);
});
