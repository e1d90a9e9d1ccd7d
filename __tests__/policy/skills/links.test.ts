import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { folder, repository } from '../../support/repository.js';
import { CLEAN, COPY, policy, skillFile, SOURCE, withSkill } from './support.js';

describe.each([
  ['folder', COPY, '../../.agents/skills/review'],
  ['parent folder', '.claude/skills', '../.agents/skills'],
  ['file', `${COPY}/SKILL.md`, '../../../.agents/skills/review/SKILL.md'],
])('a link to the source’s %s', (_, link, target) => {
  test('is in place', () => {
    const project = withSkill();
    project.link(link, target);
    project.sync();

    expect(project.check()).toMatchObject(CLEAN);
    expect(fs.readlinkSync(project.at(link))).toBe(target);
  });

  test('is no second skill to a pattern that finds it', () => {
    const project = withSkill('', {
      'checkrein.toml': policy(['claude'], 'skills = [".claude/skills/*", ".agents/skills/*"]'),
    });
    project.link(link, target);
    project.sync();
    expect(project.check()).toMatchObject(CLEAN);
  });

  test('is drift when the skill has a tools block, and is never written through', () => {
    const project = withSkill('tools: { write: false }');
    project.link(link, target);

    expect(project.check()).toMatchObject({
      exit: 1,
      findings: [{ check: 'file-drifted', repair: expect.stringContaining('Remove the link') }],
    });
    expect(project.run('sync', '--force').status).toBe(1);
    expect(project.read(`${SOURCE}/SKILL.md`)).toBe(skillFile('tools: { write: false }'));

    fs.unlinkSync(project.at(link));
    project.sync();
    expect(project.check()).toMatchObject(CLEAN);
  });

  test.each([
    ['sync --force', policy()],
    ['sync --force', policy(['claude'], '')],
    ['remove --force', policy()],
  ])('in place of a copy does not let `%s` delete the source', (command, text) => {
    const project = withSkill();
    project.sync();
    project.remove(link);
    project.link(link, target);
    project.write('checkrein.toml', text);

    expect(project.run(...command.split(' ')).status).toBe(0);
    expect(project.read(`${SOURCE}/SKILL.md`)).toBe(skillFile());
  });
});

test('beside a linked SKILL.md the other files are still copied', () => {
  const project = withSkill('', { [`${SOURCE}/notes.md`]: 'Notes\n' });
  project.link(`${COPY}/SKILL.md`, '../../../.agents/skills/review/SKILL.md');
  project.sync();
  expect(project.read(`${COPY}/notes.md`)).toBe('Notes\n');
});

test('Codex passes over a linked SKILL.md, so it gets a copy in its other folder', () => {
  const project = repository({
    'checkrein.toml': policy(['codex'], 'skills = ["skills/*"]'),
    'skills/review/SKILL.md': skillFile(),
  });
  project.link(`${SOURCE}/SKILL.md`, '../../../skills/review/SKILL.md');
  project.sync();
  expect(project.read('.codex/skills/review/SKILL.md')).toBe(skillFile());
});

test('two harnesses whose folders are linked share one copy, which can be removed again', () => {
  const project = repository({
    'checkrein.toml': policy(['codex', 'claude'], 'skills = ["skills/*"]'),
    'skills/review/SKILL.md': skillFile('tools: { write: false }'),
    '.agents/skills/README.md': '',
  });
  project.link('.claude/skills', '../.agents/skills');
  project.sync();
  expect(project.read(`${SOURCE}/SKILL.md`)).toContain('disallowed-tools');
  expect(project.check()).toMatchObject(CLEAN);

  project.remove('skills');
  project.sync();
  expect(project.exists(SOURCE)).toBe(false);
});

test('a source with a tools block cannot lie where Claude Code needs its copy', () => {
  const project = repository({
    'checkrein.toml': policy(['claude'], 'skills = [".claude/skills/*"]'),
    [`${COPY}/SKILL.md`]: skillFile('tools: { write: false }'),
  });
  expect(project.check().findings).toMatchObject([
    { check: 'file-drifted', repair: expect.stringContaining('Move the source') },
  ]);
  expect(project.run('sync', '--force').status).toBe(1);
});

test.each([
  [COPY, '../../docs'],
  [COPY, '../../other'],
  [`${COPY}/SKILL.md`, '../../../docs/guide.md'],
])('a link from %s to %s is never written through', (link, target) => {
  const project = withSkill('', { 'docs/guide.md': 'Guide\n', 'other/SKILL.md': 'Theirs\n' });
  project.link(link, target);
  const before = project.snapshot();

  expect(project.run('sync', '--force')).toMatchObject({
    status: 1,
    output: expect.stringContaining(`${link} is a link`),
  });
  expect(project.snapshot()).toEqual(before);
});

test('a link to the copy of another harness is served by that copy', () => {
  const project = repository({
    'checkrein.toml': policy(['codex', 'claude'], 'skills = ["skills/*"]'),
    'skills/review/SKILL.md': skillFile(),
  });
  project.sync();
  project.remove(COPY);
  project.link(COPY, `../../${SOURCE}`);
  project.write('skills/review/SKILL.md', skillFile('license: MIT'));
  project.sync();
  expect(project.read(`${COPY}/SKILL.md`)).toBe(skillFile('license: MIT'));
});

describe('a link inside a skill', () => {
  test('is copied as what it leads to', () => {
    const project = withSkill('', { 'docs/style.md': 'Style\n' });
    project.link(`${SOURCE}/references`, '../../../docs');
    project.sync();

    expect(fs.lstatSync(project.at(`${COPY}/references`)).isDirectory()).toBe(true);
    expect(project.read(`${COPY}/references/style.md`)).toBe('Style\n');
  });

  test.each([
    ['outside the project', () => folder({ note: 'Private' }).at('note'), 'leads to nothing'],
    ['to nothing', () => 'gone', 'leads to nothing'],
    ['to a folder above it', () => '..', 'back to a folder'],
    ['to an ignored file', () => '../../../.env', 'git ignores'],
  ])('%s is refused', (_, target, message) => {
    const project = withSkill('', { '.gitignore': '.env\n', '.env': 'A=1\n' });
    project.link(`${SOURCE}/more`, target());

    expect(project.check()).toMatchObject({
      exit: 2,
      findings: [{ check: 'policy-invalid', line: 2, message: expect.stringContaining(message) }],
    });
  });
});

test('a linked SKILL.md in a folder that checkrein otherwise leaves alone gets its other files', () => {
  const project = repository({
    'checkrein.toml': policy(['copilot'], 'skills = ["skills/*"]'),
    'skills/review/SKILL.md': skillFile(),
    'skills/review/notes.md': 'Notes\n',
  });
  project.link('.github/skills/review/SKILL.md', '../../../skills/review/SKILL.md');
  project.sync();

  expect(project.exists('.github/skills/review/notes.md')).toBe(true);
  expect(project.check()).toMatchObject(CLEAN);
});
