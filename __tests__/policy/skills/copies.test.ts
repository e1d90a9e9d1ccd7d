import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { consumer, publisher } from '../../checks/shared-policies/support.js';
import { repository } from '../../support/repository.js';
import { CLEAN, COPY, policy, skillFile, skillFiles, SOURCE, withSkill } from './support.js';

const LOGO = Uint8Array.of(0x89, 0xff, 0x0d, 0x0a, 0);
const isExecutable = (project, file) => (fs.statSync(project.at(file)).mode & 0o100) !== 0;

function synced(files = {}) {
  const project = withSkill('', { [`${SOURCE}/notes.md`]: 'Notes\n', ...files });
  project.sync();
  return project;
}

describe('where a skill is copied', () => {
  test.each([
    ['.agents/skills', ['codex', 'gemini', 'opencode', 'copilot', 'cursor', 'zed'], []],
    ['.agents/skills', ['codex', 'claude'], ['.claude/skills']],
    ['.claude/skills', ['claude', 'opencode', 'copilot'], []],
    ['.claude/skills', ['claude', 'codex', 'gemini'], ['.agents/skills']],
    ['skills', ['copilot', 'claude', 'opencode'], ['.claude/skills']],
    ['skills', ['claude', 'codex', 'gemini'], ['.agents/skills', '.claude/skills']],
    ['.agents/skills/team', ['codex', 'opencode'], []],
    ['.agents/skills/team', ['gemini'], ['.agents/skills']],
  ])('from %s for %j: %j', (home, harnesses, copies) => {
    const project = repository({
      'checkrein.toml': policy(harnesses, `skills = ["${home}/*"]`),
      [`${home}/review/SKILL.md`]: skillFile(),
    });
    project.sync();

    const expected = [home, ...copies].map((folder) => `${folder}/review/SKILL.md`);
    expect(skillFiles(project)).toEqual(expected.toSorted());
    expect(project.check()).toMatchObject(CLEAN);

    const { items } = JSON.parse(project.run('list', '--format', 'json').stdout);
    expect(items.map(({ harness }) => harness).toSorted()).toEqual(harnesses.toSorted());
  });

  test('of the policy’s folders, only Gemini CLI needs a copy in each', () => {
    const project = withSkill('', {
      'checkrein.toml': policy(
        ['claude', 'codex', 'gemini'],
        'skills = ["**/skills/*"]\nfolders = ["packages/*"]',
      ),
      'packages/a/index.js': '',
    });
    project.link('packages/b/.gemini/skills', '../../../.agents/skills');
    project.sync();

    expect(project.exists('packages/a/.agents/skills/review/SKILL.md')).toBe(true);
    expect(project.exists('packages/a/.claude/skills')).toBe(false);
    expect(project.exists('packages/b/.agents')).toBe(false);
    expect(project.check()).toMatchObject(CLEAN);
  });

  test('bytes and run bits are kept, and what belongs to one machine is left out', () => {
    const project = withSkill('', {
      '.gitignore': '*.log\n',
      [`${SOURCE}/assets/logo.png`]: LOGO,
      [`${SOURCE}/run.sh`]: 'echo\n',
      [`${SOURCE}/.gitignore`]: '/token.txt\n',
      [`${SOURCE}/token.txt`]: 'mine',
      [`${SOURCE}/last.log`]: '',
      [`${SOURCE}/sample.log`]: '',
      [`${SOURCE}/__pycache__/a.pyc`]: '',
    });
    fs.chmodSync(project.at(`${SOURCE}/run.sh`), 0o755);
    project.git('add', '--force', `${SOURCE}/sample.log`);
    expect(project.run('sync', '--dry-run').status).toBe(0);
    project.sync();

    expect(fs.readdirSync(project.at(COPY)).toSorted()).toEqual([
      '.gitignore',
      'SKILL.md',
      'assets',
      'run.sh',
      'sample.log',
    ]);
    expect([...fs.readFileSync(project.at(`${COPY}/assets/logo.png`))]).toEqual([...LOGO]);
    expect(isExecutable(project, `${COPY}/run.sh`)).toBe(true);
    expect(isExecutable(project, `${COPY}/SKILL.md`)).toBe(false);

    project.write(`${COPY}/output.log`, '');
    project.write(`${COPY}/.DS_Store`, '');
    expect(project.check()).toMatchObject(CLEAN);
  });
});

describe('drift', () => {
  test.each([
    ['an edited file', (project) => project.write(`${COPY}/notes.md`, 'Other\n')],
    ['an edited source', (project) => project.write(`${SOURCE}/notes.md`, 'Other\n')],
    ['a missing file', (project) => project.remove(`${COPY}/notes.md`)],
    ['a file that left the source', (project) => project.remove(`${SOURCE}/notes.md`)],
    ['a changed run bit', (project) => fs.chmodSync(project.at(`${COPY}/notes.md`), 0o755)],
  ])('%s is one finding, which sync repairs', (_, alter) => {
    const project = synced({ 'checkrein.toml': policy(['claude', 'codex']) });
    alter(project);

    expect(project.check()).toMatchObject({
      exit: 1,
      findings: [{ check: 'file-drifted', harness: 'claude' }],
      changes: expect.arrayContaining([expect.objectContaining({ file: `${COPY}/notes.md` })]),
    });
    project.sync();
    expect(project.check()).toMatchObject(CLEAN);
  });

  test('a copy that is missing as a whole is one finding', () => {
    const project = withSkill('', { [`${SOURCE}/a.md`]: '', [`${SOURCE}/b.md`]: '' });
    expect(project.check().findings).toMatchObject([
      { check: 'file-drifted', message: expect.stringContaining('is missing, with 2 more') },
    ]);
  });

  test('line ends are no edit', () => {
    const project = synced();
    project.write(`${COPY}/SKILL.md`, skillFile().replaceAll('\n', '\r\n'));
    expect(project.check().findings).toEqual([]);
  });

  test('an extra file is drift, and only --force deletes it', () => {
    const project = synced({ '.claude/skills/own/SKILL.md': skillFile('', 'own') });
    project.write(`${COPY}/deep/extra.md`, 'Mine\n');

    expect(project.check().findings).toMatchObject([
      {
        check: 'file-drifted',
        file: `${COPY}/deep/extra.md`,
        message: expect.stringContaining('not in its source'),
      },
    ]);
    expect(project.run('sync').status).toBe(1);
    expect(project.exists(`${COPY}/deep/extra.md`)).toBe(true);

    project.sync('--force');
    expect(project.exists(`${COPY}/deep`)).toBe(false);
    expect(project.exists('.claude/skills/own/SKILL.md')).toBe(true);
  });

  test('a different skill of the team’s in the way is not replaced unasked', () => {
    const project = withSkill('', { [`${COPY}/SKILL.md`]: 'Ours\n' });
    expect(project.run('sync').status).toBe(1);
    expect(project.read(`${COPY}/SKILL.md`)).toBe('Ours\n');
  });

  test.each([
    ['a removed skill is removed', (project) => [project.remove(SOURCE), project.sync()]],
    ['so is every copy by `remove`', (project) => project.run('remove')],
  ])('%s', (_, act) => {
    const project = synced({ '.agents/skills/other/SKILL.md': skillFile('', 'other') });
    act(project);
    expect(project.exists(COPY)).toBe(false);
    expect(project.exists('.agents/skills/other/SKILL.md')).toBe(true);
  });
});

test('the copy of a script follows its source from CRLF to LF', () => {
  const project = withSkill('', { [`${SOURCE}/run.sh`]: '#!/bin/sh\r\necho\r\n' });
  project.sync();
  project.write(`${SOURCE}/run.sh`, '#!/bin/sh\necho\n');
  project.sync();
  expect(project.read(`${COPY}/run.sh`)).toBe('#!/bin/sh\necho\n');
});

describe('a pattern that also finds our copies', () => {
  test('knows them without the lock, unless their text differs', () => {
    const project = repository({
      'checkrein.toml': policy(
        ['claude', 'codex'],
        'skills = [".claude/skills/*", ".agents/skills/*", "skills/*"]',
      ),
      'skills/review/SKILL.md': skillFile('tools: { write: false }'),
    });
    project.sync();
    project.remove('checkrein.lock');
    project.sync();
    expect(project.check()).toMatchObject(CLEAN);

    project.remove('checkrein.lock');
    project.write(`${SOURCE}/SKILL.md`, `${skillFile()}Another skill.\n`);
    expect(project.check()).toMatchObject({ exit: 2, findings: [{ check: 'policy-invalid' }] });
  });

  test('does not take them for sources', () => {
    const project = repository({
      'checkrein.toml': policy(
        ['claude', 'codex'],
        'skills = ["skills/*", ".agents/skills/*", ".claude/skills/*"]',
      ),
      'skills/review/SKILL.md': skillFile(),
    });
    project.sync();
    expect(project.check()).toMatchObject(CLEAN);

    project.remove('skills');
    project.sync();
    expect(skillFiles(project)).toEqual([]);
  });

  test.each(['.claude/skills/*', COPY])('moving the source to %s loses nothing', (listed) => {
    const project = synced();
    project.remove('.agents');
    project.write('checkrein.toml', policy(['claude'], `skills = ["${listed}"]`));
    project.sync('--force');
    project.run('remove');

    expect(project.read(`${COPY}/notes.md`)).toBe('Notes\n');
  });
});

test('a shared policy’s skill is copied, follows an update and leaves with it', () => {
  const origin = publisher({
    'all.toml': 'skills = ["review"]',
    'review/SKILL.md': skillFile('tools: readonly'),
  });
  const project = consumer(origin, { path: 'all.toml', more: ', allow = ["skills"]' });
  expect(project.run('update').status).toBe(0);
  project.sync();
  expect(project.read(`${COPY}/SKILL.md`)).toContain('disallowed-tools');

  origin.publish({ 'review/logo.png': LOGO });
  expect(project.run('update').status).toBe(0);
  project.sync();
  expect(project.exists(`${COPY}/logo.png`)).toBe(true);

  project.write('checkrein.toml', policy(['claude'], ''));
  project.sync();
  expect(skillFiles(project)).toEqual([]);
});

test.each([
  ['\uFEFF' + skillFile(), ['codex']],
  [skillFile().replace('Reviews', 'Use when: reviewing'), ['copilot']],
  [skillFile().replace('name: review\n', ''), ['opencode', 'gemini']],
  [skillFile().replace('Reviews a change.', '\n  Reviews a change.'), []],
  ['# Review\n', ['codex', 'opencode', 'gemini', 'copilot']],
])('%j is a warning where it is not listed: %j', (text, unlisted) => {
  const project = synced({
    'checkrein.toml': policy(['claude', 'codex', 'opencode', 'gemini', 'copilot']),
    [`${SOURCE}/SKILL.md`]: text,
  });
  const { exit, findings } = project.check();

  expect(exit).toBe(0);
  expect(findings.map(({ check, harness }) => `${check} ${harness}`).toSorted()).toEqual(
    unlisted.map((harness) => `config-unreadable ${harness}`).toSorted(),
  );
});

test('a skill with too many files is refused', () => {
  const project = withSkill();
  for (let count = 0; count < 2_000; count++) project.write(`${SOURCE}/${count}.txt`, '');
  expect(project.check()).toMatchObject({
    exit: 2,
    findings: [
      { file: 'checkrein.toml', line: 2, message: expect.stringContaining('limit of 2000') },
    ],
  });
});

test('so are skills that are too large together', () => {
  const project = withSkill('', { 'data.bin': new Uint8Array(15 * 2 ** 20) });
  for (let count = 0; count < 9; count++)
    project.link(`${SOURCE}/${count}.bin`, '../../../data.bin');
  expect(project.check().findings).toMatchObject([{ message: expect.stringContaining('128 MiB') }]);
});

test('a skill that would hold its own copy is refused', () => {
  const project = repository({
    'checkrein.toml': policy(['gemini'], 'skills = ["packages/*"]\nfolders = ["packages/*"]'),
    'packages/review/SKILL.md': skillFile(),
  });
  expect(project.check()).toMatchObject({
    exit: 2,
    findings: [{ line: 2, message: expect.stringContaining('copy its own output') }],
  });
});
