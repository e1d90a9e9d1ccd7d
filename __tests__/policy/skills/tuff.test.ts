import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { CLEAN, policy, skillFile } from './support.js';

const manifest = (id, type, rest) =>
  `id = "${id}"\ntype = "${type}"\nversion = "1.0.0"\ndescription = "For a test"\n${rest}\n`;

const PARAMETERS = '[parameters]\ntype = "object"\nproperties = { path = { type = "string" } }';

const tool = (more = '', parameters = PARAMETERS) =>
  manifest(
    'lint',
    'tool',
    `files = ["src/rules.json"]\n${parameters}\n[implementation]\nlanguage = "node"\nentrypoint = "src/main.mjs"\n${more}`,
  );

const workflow = (...required) =>
  manifest(
    'release',
    'workflow',
    required
      .map(([id, type]) => `[[workflow.requires]]\nid = "${id}"\ntype = "${type}"`)
      .join('\n'),
  );

const including = (files) =>
  repository({
    'checkrein.toml': policy(['claude', 'codex'], 'include = ["tuff/*/tuff.toml"]'),
    'tuff/review/tuff.toml': manifest(
      'team/review',
      'skill',
      'files = ["src/SKILL.md", "notes.md"]',
    ),
    'tuff/review/src/SKILL.md': skillFile('tools: { write: false }'),
    'tuff/review/notes.md': 'Notes\n',
    'tuff/review/unlisted.md': '',
    'tuff/lint/src/main.mjs': 'export {};\n',
    'tuff/lint/src/rules.json': '{}\n',
    ...files,
  });

const filesBelow = (project, folder) =>
  Object.keys(project.snapshot()).filter((file) => file.startsWith(folder));

test('a skill brings its listed files, without `src/`', () => {
  const project = including();
  project.sync();

  expect(filesBelow(project, '.claude/')).toEqual([
    '.claude/skills/team-review/SKILL.md',
    '.claude/skills/team-review/notes.md',
  ]);
  expect(project.read('.claude/skills/team-review/SKILL.md')).toContain('disallowed-tools');
  expect(project.exists('.agents/skills/team-review/notes.md')).toBe(true);
  expect(project.check()).toMatchObject(CLEAN);
  expect(project.run('explain', '--skill', 'team/review').status).toBe(0);
});

describe('a tool', () => {
  test('is installed, and is no server unless it asks to be', () => {
    const project = including({ 'tuff/lint/tuff.toml': tool() });
    project.sync();
    expect(filesBelow(project, '.agents/tools')).toEqual([
      '.agents/tools/lint/main.mjs',
      '.agents/tools/lint/rules.json',
    ]);
    expect(project.exists('.mcp.json')).toBe(false);
  });

  test('with `mcp = true` it is one, drifts like a skill and leaves with its manifest', () => {
    const project = including({ 'tuff/lint/tuff.toml': tool('mcp = true') });
    project.sync();
    expect(project.json('.mcp.json').mcpServers.lint).toMatchObject({
      command: 'node',
      args: ['.agents/tools/lint/main.mjs'],
    });
    expect(project.read('.codex/config.toml')).toContain('[mcp_servers.lint]');

    project.write('.agents/tools/lint/main.mjs', 'edited');
    expect(project.check().findings).toMatchObject([
      { check: 'file-drifted', file: '.agents/tools/lint/main.mjs' },
    ]);
    project.sync();

    project.remove('tuff/lint');
    project.sync();
    expect(project.exists('.agents/tools') || project.exists('.mcp.json')).toBe(false);
  });
});

test('a manifest that lies where its files are installed keeps all that is beside it', () => {
  const project = repository({
    'checkrein.toml': policy(['claude'], 'include = [".agents/tools/*/tuff.toml"]'),
    '.agents/tools/lint/tuff.toml': tool(),
    '.agents/tools/lint/src/main.mjs': '',
    '.agents/tools/lint/src/rules.json': '',
    '.agents/tools/lint/README.md': '',
  });
  project.sync('--force');
  expect(project.exists('.agents/tools/lint/README.md')).toBe(true);
  expect(project.check()).toMatchObject(CLEAN);
});

test('a workflow whose requirements resolve adds nothing', () => {
  const project = including({
    'tuff/lint/tuff.toml': tool(),
    'tuff/a-release/tuff.toml': workflow(['team/review', 'skill'], ['lint', 'tool']),
  });
  project.sync();
  expect(project.check()).toMatchObject(CLEAN);
  expect(project.read('checkrein.lock')).not.toContain('workflow');
});

test.each([
  [manifest('a', 'skill', 'files = []'), 5, 'needs `SKILL.md`'],
  [manifest('a', 'skill', 'files = ["SKILL.md"]'), 5, 'no such file'],
  [manifest('a', 'skill', 'files = ["../review/src/SKILL.md"]'), 5, 'below its own folder'],
  [tool('', '[parameters]\ntype = "object"\nproperties = {}'), 8, 'one or more parameters'],
  [tool('mcp = "yes"'), 12, '`true` or `false`'],
  [tool().replace('src/main.mjs', 'gone.mjs'), 11, 'no such file'],
  [workflow(), 1, 'at least one requirement'],
  [workflow(['team/review', 'tool']), 5, 'does not have'],
  [workflow(['release', 'workflow']), 5, 'require itself'],
  [workflow(['team/review', 'skill'], ['team/review', 'skill']), 8, 'required twice'],
])('mistake %# is refused on its line', (text, line, message) => {
  expect(including({ 'tuff/lint/tuff.toml': text }).check()).toMatchObject({
    exit: 2,
    findings: [{ file: 'tuff/lint/tuff.toml', line, message: expect.stringContaining(message) }],
  });
});
