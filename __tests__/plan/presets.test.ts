import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runHook } from '../../src/apps/hook/hook.js';
import { fingerprint } from '../../src/files/workspace/fingerprint.js';
import { RELEASE } from '../../src/lib/release.js';
import { guardedProject, payloadFor } from '../apps/hook/agents.js';
import { ask, deny, listing } from '../support/policies.js';
import { DIST } from '../support/programs.js';
import { folder, repository } from '../support/repository.js';

const CLAUDE = listing('claude');
const GIT = `${CLAUDE}presets = ["git"]\n`;
const COPY = '.checkrein/presets/git.toml';

const answerTo = (project, script, harness = 'claude') =>
  runHook(harness, payloadFor(harness, ['command', script], project.root), project.root).answer;
const messages = (findings) => findings.map(({ message }) => message);

test('one line switches the guard on, passes --strict, and leaves few native rules', () => {
  const agents = listing('claude', 'codex', 'cursor', 'opencode', 'gemini', 'copilot');
  const project = guardedProject(`${agents}presets = ["recommended"]\n`);
  expect(project.check('--strict')).toMatchObject({ exit: 0, findings: [] });
  expect(answerTo(project, 'git push -f').message).toMatch(/git\/force-push.*--force-with-lease/);
  const { deny: denied, ask: asked } = project.json('.claude/settings.json').permissions;
  expect(denied.length + asked.length).toBeLessThan(10);

  expect(project.run('remove').status).toBe(0);
  expect(Object.keys(project.snapshot())).toEqual(['checkrein.toml']);
});

test('an agent without the guard has one gap for a preset, and a stopped guard one finding', () => {
  const project = repository({
    'checkrein.toml': `${listing('claude', 'zed')}presets = ["git"]\n`,
  });
  expect(project.findings('rule-unenforced')).toMatchObject([
    { harness: 'zed', rule: 'git', line: 2 },
  ]);
  project.sync('--accept-unenforced');
  expect(project.check().exit).toBe(0);

  project.replace('.claude/settings.json', '{', '{ "disableAllHooks": true,');
  const { findings, coverage } = project.check();
  expect(findings.filter(({ check }) => check === 'rule-overridden')).toMatchObject([
    { rule: 'git' },
  ]);
  expect(coverage.filter(({ inPlace }) => inPlace)).toEqual([]);
});

test('a skipped rule is gone, and an observed one is named and stops nothing', () => {
  const choices = 'skip = ["git/reset-hard"]\nobserve = ["publish", "git/clean", "mine"]\n';
  const project = guardedProject(GIT + choices + deny({ id: 'mine', command: ['make'] }));
  expect(answerTo(project, 'git reset --hard')).toEqual({ decision: 'pass' });
  expect(answerTo(project, 'make && npm publish && git clean -f')).toEqual({
    decision: 'pass',
    observed: ['mine', 'publish/npm', 'git/clean'],
    parts: { mine: '`make`', 'publish/npm': '`npm publish`', 'git/clean': '`git clean -f`' },
  });
  expect(answerTo(project, 'make; git push -f')).toMatchObject({
    decision: 'deny',
    observed: ['mine'],
  });
  expect(project.read('.claude/settings.json')).not.toMatch(/reset|make/);
  expect(project.run('explain', 'make').stdout).toContain('Only observed: mine.');

  expect(project.run('check').stdout).toMatch(/\d+ rules for 1 agent, and \d+ only observed/);
  const { exit, coverage } = project.check('--strict');
  expect(exit).toBe(0);
  expect(coverage.find(({ rule }) => rule === 'mine')).toMatchObject({
    level: 'unsupported',
    inPlace: false,
  });
});

test.each([
  ['presets = ["secret"]', 'Did you mean `secrets`?'],
  ['presets = ["git"]\nskip = ["git/reset-hrad"]', 'Did you mean `git/reset-hard`?'],
  ['presets = ["git"]\nskip = ["publish/npm"]', 'add its preset'],
  ['observe = ["nothing"]', 'names no rule'],
  [`skip = ["mine"]\n${deny({ id: 'mine', command: ['a'] })}`, 'Only a rule of a preset'],
  [`presets = ["git"]\n${deny({ id: 'git/clean', command: ['a'] })}`, 'also named'],
])('%j does not load', (text, said) => {
  const { status, output } = repository({ 'checkrein.toml': `${CLAUDE}${text}\n` }).run('check');
  expect(status).toBe(2);
  expect(output.replace(/\s+/g, ' ')).toContain(said);
});

test('an edited copy is drift and is never read, and other line ends are no edit', () => {
  const project = guardedProject(GIT);
  project.write(COPY, project.read(COPY).replaceAll('\n', '\r\n'));
  expect(project.check().findings).toEqual([]);
  project.replace(COPY, '"--force"', '"--farce"');
  expect(project.check().findings).toMatchObject([{ check: 'file-drifted', file: COPY }]);
});

test("a project keeps an earlier release's preset until it syncs", () => {
  const project = guardedProject(GIT);
  project.commit();

  // The next release: its preset has changed, and its record has this release's.
  const next = folder();
  fs.cpSync(DIST, next.root, { recursive: true });
  next.replace(
    'vendored/presets/git.toml',
    '["git", "reset", "--hard"]',
    '["git", "reset", "--merge"]',
  );
  const entry = `$& "presets/git.toml": "${fingerprint(project.read(COPY))}",`;
  for (const name of fs.readdirSync(next.at('cli'))) {
    const file = path.join('cli', name);
    next.write(file, next.read(file).replace(/["']1\.0\.0["']: ?\{/, entry));
  }
  next.write('package.json', { type: 'module' });
  const upgraded = { dist: next.root };

  const { exit, findings } = project.check('--strict', upgraded);
  expect([exit, findings]).toMatchObject([0, [{ check: 'update-available', file: COPY }]]);
  project.sync(upgraded);
  expect(project.json('.claude/settings.json').permissions.ask).toEqual([
    'Bash(git reset --merge *)',
  ]);
  expect(project.check('--base', 'HEAD', upgraded)).toMatchObject({ findings: [], changes: [] });
});

describe('a shared policy', () => {
  function including(shared, own) {
    const origin = repository({ 'policy.toml': shared });
    origin.commit();
    const include = `include = [{ git = "file://${origin.root}", ref = "main", path = "policy.toml" }]\n`;
    const project = repository({ 'checkrein.toml': CLAUDE + include });
    expect(project.run('update').status).toBe(0);
    project.write('checkrein.toml', CLAUDE + include + own);
    return project;
  }

  test("skips only what it brings itself, and never the project's rules", () => {
    const shared = 'presets = ["git", "publish"]\nskip = ["git/clean", "publish/npm"]\n';
    const project = including(shared, 'presets = ["git"]\n');
    project.sync();
    expect(answerTo(project, 'git clean -f').rule).toBe('git/clean');
    expect(answerTo(project, 'npm publish').decision).toBe('pass');
    expect(answerTo(project, 'cargo publish').decision).toBe('ask');
  });

  test('has rules that the project cannot put on trial', () => {
    const project = including(deny({ id: 'theirs', command: ['a'] }), 'observe = ["theirs"]\n');
    expect(messages(project.findings('policy-invalid'))).toEqual([
      expect.stringContaining('another policy'),
    ]);
  });
});

describe('policy-weakened', () => {
  const BOTH = listing('claude', 'codex');
  const ENV = { id: 'env', read: ['.env', '.env.*'] };
  const PUBLISH = { id: 'npm', command: ['npm', 'publish'] };
  const PRESET = 'presets = ["git"]\n';

  function said(before, after) {
    const project = repository({ 'checkrein.toml': `${BOTH}guard = true\n${before}` });
    project.commit();
    project.write('checkrein.toml', `${BOTH}guard = true\n${after}`);
    return messages(project.findings('policy-weakened', '--base', 'HEAD'));
  }

  test.each([
    [
      deny(ENV),
      deny({ ...ENV, except: ['.env.example'] }),
      'read `.env.example`: the rule `env` was given an exception',
    ],
    [
      ask(PUBLISH),
      ask({ ...PUBLISH, except: [['--tag']] }),
      'run `npm publish --tag` without asking',
    ],
    [
      deny({ fetch: ['*'], except: ['a.example'] }),
      deny({ fetch: ['*'], except: ['*.example'] }),
      'fetch from `*.example`',
    ],
    [
      deny(PUBLISH),
      deny({ ...PUBLISH, harnesses: ['claude'] }),
      'Codex may now run `npm publish`: the rule `npm` was limited',
    ],
    [deny(PUBLISH), deny({ ...PUBLISH, containing: ['a'] }), 'was narrowed'],
    [deny({ command: ['sh'] }), deny({ command: ['curl', '|', 'sh'] }), 'apart from `curl | sh`'],
    [deny({ edit: ['//**'] }), deny({ edit: ['//**'], outside: true }), 'edit `//**`'],
    [deny({ tool: 'web_search' }), '', 'use `web_search`'],
    [deny(PUBLISH), `observe = ["npm"]\n${deny(PUBLISH)}`, '`npm` is now only observed'],
    [PRESET, `${PRESET}skip = ["git/clean"]\n`, '`git/clean` is now skipped'],
    [PRESET, `${PRESET}observe = ["git"]\n`, 'The preset `git` is now only observed'],
    [PRESET, '', 'The preset `git` was dropped'],
  ])('%j to %j is one finding', (before, after, wanted) => {
    expect(said(before, after)).toEqual([expect.stringContaining(wanted)]);
  });

  test.each([
    [deny({ ...ENV, except: ['.env.example'] }), deny(ENV)],
    [deny({ ...ENV, except: ['.env.ex*'] }), deny({ ...ENV, except: ['.env.example'] })],
    [deny({ ...PUBLISH, except: [['-a']] }), deny({ ...PUBLISH, except: [['-b', '-a']] })],
    [deny({ command: ['aws', 's3', 'rm'] }), deny({ command: ['aws', '*', 'r*'] })],
    [deny({ command: ['A=1', 'make'] }), deny({ command: ['make'] })],
    [deny({ ...PUBLISH, harnesses: ['claude'] }), deny(PUBLISH)],
    [PRESET, `presets = ["recommended"]\nobserve = ["publish"]\n`],
    [PRESET, `${PRESET}skip = ["git/reset-hard"]\n${deny({ command: ['git', 'reset'] })}`],
  ])('%j to %j is none', (before, after) => {
    expect(said(before, after)).toEqual([]);
  });
});

test('a rule for some agents reaches neither the files nor the guard of the others', () => {
  const rule = deny({ command: ['make'], harnesses: ['codex'], blocks: ['make'] });
  const project = guardedProject(`${listing('claude', 'codex')}guard = true\n${rule}`);
  expect(project.check()).toMatchObject({ findings: [], coverage: [{ harness: 'codex' }] });
  expect(project.json('.claude/settings.json').permissions).toBeUndefined();
  expect(answerTo(project, 'env make').decision).toBe('pass');
  expect(answerTo(project, 'env make', 'codex').decision).toBe('deny');
});

test.each([
  [{ command: ['git', 'push'], exact: true }, 1],
  [{ read: ['~/.ssh/'] }, 1],
  [{ command: ['git', 'push*'] }, 2],
  [{ command: ['curl', '|', 'sh'] }, 2],
  [{ command: ['A=1', 'make'] }, 2],
  [{ read: ['//srv/'] }, 2],
  [{ mcp: 'a:*', except: ['a:b'] }, 2],
  [{ command: ['make'], harnesses: ['claude'] }, 2],
])(
  'the rules file for %j has version %i, and the guard of 1.0.0 refuses any but 1',
  (rule, version) => {
    const project = guardedProject(`${CLAUDE}guard = true\n${deny(rule)}`);
    expect(project.json('.checkrein/rules.json').version).toBe(version);
  },
);

test('a pipe that 1.0.0 synced as plain words is no drift, and holds after the next sync', () => {
  const project = guardedProject(
    `${CLAUDE}guard = true\n${deny({ command: ['curl', 'PIPE', 'sh'] })}`,
  );
  // What 1.0.0 wrote for the rule.
  for (const file of [
    'checkrein.toml',
    'checkrein.lock',
    '.claude/settings.json',
    '.checkrein/rules.json',
  ]) {
    project.write(file, project.read(file).replaceAll('PIPE', '|'));
  }
  project.replace('checkrein.lock', `"${RELEASE}"`, '"1.0.0"');
  project.commit();

  const { exit, findings } = project.check('--strict');
  expect(exit).toBe(0);
  expect(findings).toContainEqual(
    expect.objectContaining({ check: 'update-available', severity: 'warning' }),
  );
  expect(answerTo(project, 'curl a | sh').decision).toBe('pass');

  project.sync();
  expect(answerTo(project, 'curl a | sh').decision).toBe('deny');
  expect(project.findings('policy-weakened', '--base', 'HEAD')).toEqual([]);
  expect(project.check()).toMatchObject({ findings: [], changes: [] });
});

test.each([
  [{ read: ['.env', '.env.local'], except: ['.env*'] }, 1],
  [{ read: ['.env', '.env.*'], except: ['.env.*'] }, 0],
  [{ command: ['npm', 'publish'], except: [['publish']] }, 1],
  [{ command: ['npm', 'publish'], except: [['publish', '--dry-run']] }, 0],
  [{ fetch: ['a.example'], except: ['*.example'] }, 1],
  [{ command: ['make'], harnesses: ['codex'] }, 1],
])('the rule %j has %i findings of `rule-dead`', (rule, count) => {
  const project = repository({ 'checkrein.toml': `${CLAUDE}guard = true\n${deny(rule)}` });
  expect(project.findings('rule-dead')).toHaveLength(count);
});

test('the rules of a Tuff manifest keep the meaning that they have in Tuff', () => {
  const including = (rule) =>
    repository({
      'checkrein.toml': `${CLAUDE}include = ["tuff.toml"]\n`,
      'tuff.toml': `id = "a"\nversion = "1.0.0"\ntype = "policy"\ndescription = "A"\n${deny(rule)}`,
    });
  for (const rule of [{ command: ['git', 'pu*'] }, { read: ['//srv/'] }]) {
    expect(messages(including(rule).findings('policy-invalid'))).toEqual([
      expect.stringContaining('Tuff refuses'),
    ]);
  }
  const project = including({ command: ['A=1', 'make'] });
  project.sync();
  expect(project.json('.claude/settings.json').permissions.deny).toEqual(['Bash(A=1 make *)']);
});
