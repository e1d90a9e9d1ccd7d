import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { rule } from '../../policy/support.js';
import { folder, temporaryFolder } from '../../support/repository.js';
import {
  consumer,
  copiesIn,
  DESTROY,
  follower,
  includeOf,
  KEYS,
  PATH,
  publisher,
  tuffPolicy,
  update,
} from '../../checks/shared-policies/support.js';

const checksOf = ({ findings }) => findings.map(({ check }) => check);
const belowCopy = (file) => file.replace(/^\.checkrein\/shared\/[^/]+\//, '');

test('update, sync and check, the last two with the origin gone', () => {
  const origin = publisher();
  const project = consumer(origin);
  expect(project.run('sync')).toMatchObject({
    status: 2,
    output: expect.stringContaining('checkrein update'),
  });

  const scratch = temporaryFolder();
  const { status, stdout } = project.run('update', { env: { TMPDIR: scratch } });
  expect([status, fs.readdirSync(scratch)]).toEqual([0, []]);
  expect(stdout).toContain('deny command terraform destroy');
  expect(project.read(copiesIn(project)[0])).toBe(origin.read(PATH));
  expect(update(project).changes).toEqual([]);

  origin.remove('.git');
  project.sync();
  expect(project.read('.claude/settings.json')).toContain('Bash(terraform destroy *)');
  expect(project.check()).toMatchObject({
    exit: 0,
    findings: [],
    shared: [{ git: origin.url, path: PATH, ref: 'v1', commit: origin.first }],
  });
});

test('a central change is reported by a dry run, and taken by an update', () => {
  const origin = publisher();
  const project = follower(origin);
  const before = project.snapshot();

  origin.publish({ 'README.md': 'No news' });
  expect(update(project, '--dry-run').findings).toEqual([]);

  const second = origin.publish({ [PATH]: tuffPolicy(KEYS) });
  expect(update(project, '--dry-run')).toMatchObject({
    exit: 0,
    shared: [{ from: origin.first, to: second, changed: true }],
    added: ['deny read *.pem'],
    dropped: ['deny command terraform destroy'],
    weakened: [expect.stringContaining('may now run `terraform destroy`')],
    findings: [{ check: 'update-available', file: 'checkrein.toml', line: 2 }],
  });
  expect(project.snapshot()).toEqual(before);

  update(project);
  expect(checksOf(project.check())).toEqual(['rule-missing', 'rule-stale']);
  project.sync();
  expect(project.check()).toMatchObject({ exit: 0, shared: [{ commit: second }] });
});

test('a new rule that a harness cannot enforce is named', () => {
  const project = consumer(publisher({ [PATH]: tuffPolicy(KEYS) }));
  project.replace('checkrein.toml', 'claude', 'vscode');
  expect(update(project).findings).toMatchObject([{ check: 'rule-unenforced', harness: 'vscode' }]);
});

test('`ref` may be a branch or a hash, and changing it needs an update', () => {
  const origin = publisher();
  const second = origin.publish({ [PATH]: tuffPolicy(DESTROY, KEYS) });
  const project = follower(origin, { ref: 'main' });
  expect(project.check().shared).toMatchObject([{ commit: second }]);

  project.replace('checkrein.toml', '"main"', `"${origin.first}"`);
  expect(checksOf(project.check())).toEqual(['file-drifted']);
  expect(update(project).shared).toMatchObject([{ to: origin.first }]);
});

test('the copy holds what the policy uses, and only for as long as it does', () => {
  const origin = publisher({
    'all.toml': 'include = ["parts/*.toml"]\nskills = ["skills/*"]',
    'parts/a.toml': DESTROY,
    'parts/b.toml': KEYS,
    'skills/review/SKILL.md': '---\nname: review\ndescription: Reviews\n---\n',
    'skills/review/assets/logo.png': Uint8Array.of(0xff, 0xfe, 0),
    'README.md': '',
  });
  const project = consumer(origin, { path: 'all.toml', more: ', allow = ["skills"]' });
  update(project);
  expect(copiesIn(project).map(belowCopy)).toEqual([
    'all.toml',
    'parts/a.toml',
    'parts/b.toml',
    'skills/review/SKILL.md',
    'skills/review/assets/logo.png',
  ]);

  const dropped = copiesIn(project)[2];
  origin.remove('parts/b.toml');
  origin.publish({});
  update(project);
  expect(project.exists(dropped)).toBe(false);

  project.write('checkrein.toml', 'harnesses = ["claude"]\n');
  update(project);
  expect(project.exists('.checkrein')).toBe(false);
});

describe('a copy that is not as it was fetched', () => {
  const origin = publisher({ 'a.toml': DESTROY + KEYS });

  test.each([
    ['edited', (project, copy) => project.write(copy, DESTROY)],
    ['broken', (project, copy) => project.write(copy, '[[')],
    ['deleted', (project) => project.remove('.checkrein')],
    ['unpinned', (project) => project.remove('checkrein.lock')],
    ['added to', (project, copy) => project.write(copy.replace(/a\.toml$/, 'b.toml'), KEYS)],
  ])('%s: check fails, sync refuses and update repairs', (_, damage) => {
    const project = follower(origin, { path: '*.toml' });
    damage(project, copiesIn(project)[0]);
    const before = project.snapshot();

    expect(project.check()).toMatchObject({
      exit: 1,
      findings: expect.arrayContaining([expect.objectContaining({ check: 'file-drifted' })]),
    });
    expect(project.run('sync', '--force').status).toBe(1);
    expect(project.snapshot()).toEqual(before);

    update(project);
    expect(project.check()).toMatchObject({ exit: 0, findings: [] });
  });

  test('line ends are no edit', () => {
    const project = follower(origin, { path: 'a.toml' });
    const [copy] = copiesIn(project);
    project.write(copy, project.read(copy).replaceAll('\n', '\r\n'));
    expect(project.check().findings).toEqual([]);
    expect(update(project).changes).toEqual([]);
  });
});

describe('a shared policy only tightens', () => {
  test.each([
    ['servers', '[servers.a]\ncommand = "a"'],
    ['hooks', '[[hooks]]\nevent = "stop"\ncommand = "a"'],
    ['skills', 'skills = ["review"]'],
    ['contracts', '[contracts.a]\ncommands = [["a"]]'],
    ['exceptions', '[[accept]]\ncheck = "rule-missing"\nharness = "claude"\nreason = "r"'],
  ])('%s need an opt-in, in a nested file too', (kind, text) => {
    const origin = publisher({
      'a.toml': 'include = ["b.toml"]',
      'b.toml': text,
      'review/SKILL.md': '---\nname: review\ndescription: Reviews\n---\n',
    });
    const project = consumer(origin, { path: 'a.toml' });
    const before = project.snapshot();

    expect(update(project)).toMatchObject({
      exit: 2,
      findings: [{ line: 2, repair: expect.stringContaining(`allow = ["${kind}"]`) }],
    });
    expect(project.snapshot()).toEqual(before);

    project.replace('checkrein.toml', ' }', `, allow = ["${kind}"] }`);
    expect(update(project).exit).toBe(0);
  });

  test.each([
    ['include = ["../../../checkrein.toml"]', 'leads outside'],
    [includeOf({ url: 'file:///elsewhere' }), 'another repository'],
    [rule('read = ["a"]', 'allow'), 'only adds restrictions'],
  ])('%j is refused', (text, said) => {
    const project = consumer(publisher({ 'a.toml': text }), { path: 'a.toml' });
    const { exit, findings } = update(project);
    expect([exit, findings[0].message]).toEqual([2, expect.stringContaining(said)]);
  });
});

describe('an origin that cannot be read', () => {
  test.each([
    ['the repository', (origin) => origin.remove('.git'), 'Git said'],
    ['the ref', (origin) => origin.git('tag', '--delete', 'v1'), 'no branch, tag or commit `v1`'],
    ['the file', (origin) => [origin.remove(PATH), origin.publish({})], 'no such file'],
  ])('with %s gone, the copy stays', (_, damage, said) => {
    const origin = publisher();
    const project = follower(origin);
    const before = project.snapshot();
    damage(origin);

    expect(update(project)).toMatchObject({
      exit: 1,
      findings: [{ check: 'lookup-failed', message: expect.stringContaining(said) }],
    });
    expect(project.snapshot()).toEqual(before);
  });

  test('at the first fetch, the cause is the one finding', () => {
    const project = consumer(publisher(), { ref: 'v2' });
    expect(checksOf(update(project))).toEqual(['lookup-failed']);
  });
});

test.each([
  { url: '--upload-pack=helper' },
  { url: 'ext::helper' },
  { url: 'ssh://-oProxyCommand=helper/a' },
  { url: 'localhost:-a' },
  { url: '../policies' },
  { ref: '--upload-pack=helper' },
  { ref: 'main:refs/heads/other' },
  { path: '../a.toml' },
])('%j is refused before git is started', ({ url = 'file:///nowhere', ...options }) => {
  // With no git on the path, a value that got as far as git would be `lookup-failed`.
  const result = update(consumer({ url }, options), { env: { PATH: temporaryFolder() } });
  expect([result.exit, checksOf(result)]).toEqual([2, ['policy-invalid']]);
});

test("the user's git settings apply, and a hook's variables do not", () => {
  const origin = publisher();
  const home = folder({ '.gitconfig': `[url "${origin.url}"]\ninsteadOf = file:///alias\n` });
  const project = consumer({ url: 'file:///alias' });
  const env = { HOME: home.root, GIT_DIR: project.at('.git') };

  expect(update(project, { env }).shared).toMatchObject([{ to: origin.first }]);
  expect(project.git('count-objects')).toMatch(/^0 objects/);
});

test('no copy is written through a link', () => {
  const project = consumer(publisher());
  project.write('src/keep.txt', 'kept');
  project.link('.checkrein/shared', '../src');
  const before = project.snapshot();

  expect(project.run('update')).toMatchObject({
    status: 2,
    output: expect.stringContaining('link'),
  });
  expect(project.snapshot()).toEqual(before);
});

test('sync forgets a policy that is no longer included, and remove takes the copy away', () => {
  const origin = publisher();
  const dropping = follower(origin);
  dropping.write('checkrein.toml', 'harnesses = ["claude"]\n');
  dropping.sync();
  expect([dropping.exists('.checkrein'), dropping.json('checkrein.lock').shared ?? []]).toEqual([
    false,
    [],
  ]);

  const leaving = follower(origin);
  expect(leaving.run('remove').status).toBe(0);
  expect(leaving.exists('.checkrein')).toBe(false);
});
