import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseRequirement } from '../../../src/checks/shared-policies/requirement.js';
import { denyCommand, SETTINGS } from '../../support/github/scenario.js';
import { repository } from '../../support/repository.js';

const CODEX = {
  '.codex/rules/team.rules': 'prefix_rule(pattern=["git", "commit"], decision="forbidden")\n',
};
const init = (project, ...flags) =>
  JSON.parse(project.run('init', '--format', 'json', ...flags).stdout);

describe("one agent's rule", () => {
  test.each(['Bash(git commit:*)', 'Bash(git commit -m *)'])(
    'stays with it when another allows %s',
    (allows) => {
      const project = repository({ ...CODEX, [SETTINGS]: { permissions: { allow: [allows] } } });
      expect(init(project).conflicts).toEqual([
        {
          rule: 'deny command git commit',
          keptFor: ['codex'],
          harness: 'claude',
          allows,
          file: SETTINGS,
        },
      ]);
      project.sync();
      expect(project.read(SETTINGS)).not.toContain('"Bash(git commit *)"');
      const { coverage } = project.check();
      expect(coverage.filter(({ rule }) => rule === 'deny command git commit')).toMatchObject([
        { harness: 'codex', inPlace: true },
      ]);
    },
  );

  test.each(['Bash(git:*)', 'Bash(git status)'])('goes to all when another allows %s', (allows) => {
    const project = repository({ ...CODEX, [SETTINGS]: { permissions: { allow: [allows] } } });
    expect(init(project)).toMatchObject({ rules: ['deny command git commit'], conflicts: [] });
  });
});

test('`--dry-run` shows the policy and the workflow, and writes neither', () => {
  const project = repository(CODEX);
  const { status, stdout } = project.run('init', '--dry-run');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /\+command = \["git", "commit"\][^]*\+name: checkrein[^]*Nothing was written/,
  );
  expect(project.snapshot()).toEqual(CODEX);
});

test('`--update` takes in what was written by hand since, and nothing that was dropped', () => {
  const project = repository({ ...CODEX, [SETTINGS]: { permissions: { deny: ['Bash(rm *)'] } } });
  init(project);
  project.sync();
  expect(init(project, '--update').changes).toEqual([]);

  project.replace('checkrein.toml', denyCommand('rm').trimStart(), '# Ours\n');
  project.replace(SETTINGS, '"Bash(rm *)"', '"Bash(rm *)", "Bash(make deploy *)"');
  project.write('.mcp.json', {
    mcpServers: { docs: { type: 'http', url: 'https://example.com/mcp' } },
  });
  const before = project.read('checkrein.toml');
  expect(init(project, '--update')).toMatchObject({
    rules: ['deny command make deploy'],
    servers: ['docs'],
  });
  expect(project.read('checkrein.toml').startsWith(before)).toBe(true);

  project.sync();
  expect(project.read('.codex/rules/checkrein.rules')).toContain('"deploy"');
  expect(init(project, '--update').changes).toEqual([]);
});

test('`--include` opts in with `--allow`, and its workflow requires the policy', () => {
  const origin = repository({ 'policy.toml': '[servers.docs]\nurl = "https://example.com/mcp"\n' });
  origin.commit();
  const source = { git: `file://${origin.root}`, ref: 'main', path: 'policy.toml' };
  const flags = ['--include', source.git, '--ref', source.ref, '--path', source.path];
  const project = repository({ [SETTINGS]: {} });
  expect(project.run('init', ...flags).output).toContain('add `--allow servers`');
  expect(project.run('init', ...flags, '--allow', 'all').status).toBe(2);

  init(project, ...flags, '--allow', 'servers');
  project.sync();
  expect(project.json('.mcp.json').mcpServers).toHaveProperty('docs');
  const { steps } = parse(project.read('.github/workflows/checkrein.yml')).jobs.check;
  expect(parseRequirement(steps.at(-1).with.require, 'https://github.com')).toEqual(source);
});

test('`--update` gives an edit of a declared server to every agent, unless two disagree', () => {
  const project = repository({
    'checkrein.toml':
      'harnesses = ["claude", "gemini"]\n[servers.docs]\nurl = "https://one.example.com/mcp"\n',
  });
  project.sync();
  project.replace('.mcp.json', 'one.', 'two.');
  expect(init(project, '--update').servers).toEqual(['docs']);
  project.sync();
  expect(project.read('.gemini/settings.json')).toContain('two.example');

  project.replace('.mcp.json', 'two.', 'three.');
  project.replace('.gemini/settings.json', 'two.', 'four.');
  expect(init(project, '--update')).toMatchObject({ changes: [], left: [{ name: 'docs' }] });
});
