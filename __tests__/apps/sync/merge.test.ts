import { describe, expect, test } from '@jest/globals';
import { denyCommand, SETTINGS } from '../../support/github/scenario.js';
import { folder, repository, ROOT } from '../../support/repository.js';

const HARNESSES = 'harnesses = ["claude", "codex", "cursor", "gemini", "opencode"]\nguard = true\n';
const FIRST = HARNESSES + denyCommand('git', 'push', '--force');
const [LEFT, RIGHT] = [denyCommand('npm', 'publish'), denyCommand('terraform', 'destroy')];

const settings = (change) => (project) => {
  const value = project.json(SETTINGS);
  change(value);
  project.write(SETTINGS, value);
};

/** Two branches each add a rule and sync. They are merged, and only the policy is resolved. */
function merged({ left, right, start, style = 'merge', rules = [LEFT, RIGHT] } = {}) {
  const project = start ?? repository({ 'checkrein.toml': FIRST, [SETTINGS]: { model: 'sonnet' } });
  if (!start) project.sync('--accept-unenforced');
  project.commit();
  const policy = project.read('checkrein.toml');
  [left, right].forEach((byHand, at) => {
    project.git('checkout', '--quiet', '-b', `side-${at}`, 'main');
    project.write('checkrein.toml', policy + rules[at]);
    project.sync();
    byHand?.(project);
    project.commit();
  });
  expect(() => project.git('-c', `merge.conflictStyle=${style}`, 'merge', 'side-0')).toThrow();
  project.write('checkrein.toml', policy + rules.join(''));
  return Object.assign(project, { policy });
}

function expectSettled(project) {
  expect(Object.values(project.snapshot()).join('')).not.toMatch(/^(?:<{7}|>{7}) /m);
  expect(project.check()).toMatchObject({ exit: 0, changes: [] });
  expect(project.sync().output).toContain('Already in sync');
}

describe.each(['merge', 'diff3'])('with %s markers', (style) => {
  test("sync settles the rest, and keeps both sides' own entries", () => {
    const project = merged({
      style,
      left: settings(({ permissions }) => permissions.deny.push('Bash(left *)')),
      right: settings(({ permissions }) => permissions.deny.push('Bash(right *)')),
    });
    expect(project.sync().output).toContain('Settled the merge conflicts');
    expectSettled(project);

    // Each side's rule is still known as ours, and so leaves with the policy.
    project.write('checkrein.toml', project.policy);
    project.sync();
    expect(project.json(SETTINGS).permissions.deny.toSorted()).toEqual([
      'Bash(git push --force *)',
      'Bash(left *)',
      'Bash(right *)',
    ]);
    expect(project.git('diff', 'main', '--name-only')).toBe(SETTINGS);
  });
});

test('a rule that the merged policy leaves out goes, and so does what one side deleted', () => {
  const start = repository({
    'checkrein.toml': FIRST,
    [SETTINGS]: { permissions: { allow: ['Bash(make)'] } },
  });
  start.sync('--accept-unenforced');
  const project = merged({
    start,
    left: settings(({ permissions }) => (permissions.allow = ['Bash(ls)'])),
    right: settings(({ permissions }) => permissions.allow.push('Bash(pwd)')),
  });
  project.write('checkrein.toml', project.policy + LEFT);
  project.sync();
  expectSettled(project);
  expect(project.json(SETTINGS).permissions.allow.toSorted()).toEqual(['Bash(ls)', 'Bash(pwd)']);
  expect(project.read(SETTINGS)).not.toContain('terraform');
});

test('two new servers are settled, as are markers that were committed', () => {
  const server = (name) => `\n[servers.${name}]\nurl = "https://${name}.example.com/mcp"\n`;
  const project = merged({ rules: [server('docs'), server('wiki')] });
  project.commit();
  project.sync();
  expectSettled(project);
  expect(Object.keys(project.json('.mcp.json').mcpServers).toSorted()).toEqual(['docs', 'wiki']);
});

test('a conflict that is not ours is refused by its key, and nothing is written', () => {
  const project = merged({
    left: settings((value) => (value.model = 'opus')),
    right: settings((value) => (value.model = 'haiku')),
  });
  const before = project.snapshot();
  const { status, stdout } = project.run('sync', '--format', 'json');
  expect(status).toBe(1);
  expect(new Set(JSON.parse(stdout).findings.map(({ file }) => file))).toEqual(new Set([SETTINGS]));
  expect(stdout).toContain('Both sides changed `model`');
  expect(project.snapshot()).toEqual(before);
});

test('a policy that is still in conflict is the only finding', () => {
  const project = merged();
  project.git('checkout', '--merge', 'checkrein.toml');
  const { findings } = JSON.parse(project.run('sync', '--format', 'json').stdout);
  expect(findings).toMatchObject([{ check: 'policy-invalid', file: 'checkrein.toml' }]);
});

test("a lock of the first release on one side is settled with the other's", () => {
  const project = repository();
  project.copy(folder({}, `${ROOT}/fixtures/example`));
  project.commit();
  const policy = project.read('checkrein.toml');
  project.git('checkout', '--quiet', '-b', 'old');
  project.replace('checkrein.lock', /"entries": \[/, '"entries": [ ');
  project.commit();
  project.git('checkout', '--quiet', 'main');
  project.write('checkrein.toml', policy + denyCommand('helm', 'uninstall'));
  project.sync();
  project.commit();
  expect(() => project.git('merge', 'old')).toThrow();
  expect(project.read('checkrein.lock')).toContain('<<<<<<<');
  project.sync();
  expectSettled(project);
  expect(project.read('checkrein.lock')).not.toContain('"adopted"');
});
