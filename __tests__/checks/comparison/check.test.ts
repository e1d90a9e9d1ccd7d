import { describe, expect, test } from '@jest/globals';
import { rule } from '../../policy/support.js';
import { repository } from '../../support/repository.js';

const PUSH = rule('command = ["git", "push", "--force"]');
const ENV = rule('read = [".env"]');
const CLAUDE = 'harnesses = ["claude"]\n';
const SETTINGS = '.claude/settings.json';

/** A synced project, committed on `main`, with a branch checked out. */
function branched(prepare = () => {}) {
  const project = repository({ 'checkrein.toml': CLAUDE + PUSH + ENV });
  project.sync();
  prepare(project);
  project.commit();
  project.git('switch', '--quiet', '--create', 'change');
  return project;
}

const against = (project, ...flags) => project.check('--base', 'main', ...flags);

describe('policy-weakened', () => {
  test('a rule that is dropped and synced is a warning, and fails on request', () => {
    const project = branched();
    project.write('checkrein.toml', CLAUDE + ENV);
    project.sync();

    expect(project.check().findings).toEqual([]);
    expect(against(project)).toMatchObject({
      exit: 0,
      findings: [
        {
          check: 'policy-weakened',
          severity: 'warning',
          rule: 'deny command git push --force',
          file: 'checkrein.toml',
          message: expect.stringContaining('Agents may now run `git push --force`'),
        },
      ],
    });
    expect(against(project, '--strict').exit).toBe(1);
    expect(against(project, '--only-new', '--fail-on', 'rule-dead,policy-weakened').exit).toBe(1);
  });

  test('moving a rule to an include is no finding, and softening it there points at its line', () => {
    const project = branched();
    project.write('checkrein.toml', `${CLAUDE}include = ["more.toml"]\n`);
    project.write('more.toml', ENV + PUSH);
    expect(against(project).findings).toEqual([]);

    project.write('more.toml', ENV + PUSH.replace('deny', 'ask'));
    project.sync();
    expect(against(project).findings).toMatchObject([{ file: 'more.toml', line: 4 }]);
  });

  test.each([
    [['checkrein.toml', 'checkrein.lock'], 0],
    [['checkrein.toml'], 2],
  ])('deleting %j counts', (files, exit) => {
    const project = branched();
    files.forEach(project.remove);

    const report = against(project);
    const weakened = report.findings.filter(({ check }) => check === 'policy-weakened');
    expect(report.exit).toBe(exit);
    expect(weakened.map(({ message }) => message)).toEqual([
      expect.stringContaining('was deleted'),
      expect.stringContaining('run `git push --force`'),
      expect.stringContaining('read `.env`'),
    ]);
  });

  test('a rule that the base gained after the branch left it is not dropped', () => {
    const project = branched();
    project.git('switch', '--quiet', 'main');
    project.write('checkrein.toml', CLAUDE + PUSH + ENV + rule('command = ["rm"]'));
    project.commit();
    project.git('switch', '--quiet', 'change');
    expect(against(project).findings).toEqual([]);
  });

  test('a project in a folder is compared with that folder, and a first policy with nothing', () => {
    const project = branched((base) => base.write('app/checkrein.toml', CLAUDE + ENV));
    project.write('app/checkrein.toml', CLAUDE);
    project.write('new/checkrein.toml', `${CLAUDE}[servers.a]\ncommand = "a"\n`);
    const weakenedIn = (name) =>
      JSON.parse(
        project.run('-C', name, 'check', '--base', 'main', '--format', 'json').stdout,
      ).findings.filter(({ check }) => check === 'policy-weakened');

    expect(weakenedIn('app')).toMatchObject([{ file: 'app/checkrein.toml' }]);
    expect(weakenedIn('new')).toEqual([]);
  });
});

describe('findings that the base has', () => {
  const losePush = (project) => project.replace(SETTINGS, 'git push --force', 'other');

  test('are marked wherever their line has moved, and pass only with --only-new', () => {
    const project = branched(losePush);
    project.replace(SETTINGS, '{', '{\n\n  "model": "opus",');

    expect(against(project)).toMatchObject({
      exit: 1,
      findings: [{ check: 'rule-missing', severity: 'error', inBase: true }],
    });
    expect(against(project, '--only-new', '--strict', '--fail-on', 'rule-missing').exit).toBe(0);
    expect(project.run('check', '--base', 'main').stdout).toContain('Already in the base');

    project.replace(SETTINGS, '.env', '.other');
    const { exit, findings } = against(project, '--only-new');
    const missing = findings.filter(({ check }) => check === 'rule-missing');
    expect([exit, missing.map(({ rule: name, inBase }) => [name, inBase])]).toEqual([
      1,
      [
        ['deny read .env', undefined],
        ['deny command git push --force', true],
      ],
    ]);
  });

  test('another secret in the same spot is new', () => {
    const [first, second] = ['Zk3', 'Qw7'].map((start) =>
      ['ghp', `${start}vQ9xTb7LmW2cRy8NdH5sFj4PaE6uGt1Xo`].join('_'),
    );
    const project = branched((base) =>
      base.write('.mcp.json', { mcpServers: { a: { command: 'a', env: { TOKEN: first } } } }),
    );
    expect(against(project, '--only-new').exit).toBe(0);

    project.replace('.mcp.json', first, second);
    expect(against(project, '--only-new').exit).toBe(1);
  });

  test('one whose exception was removed is new', () => {
    const accept = '[[accept]]\ncheck = "rule-missing"\nharness = "claude"\nreason = "r"\n';
    const project = branched((base) => {
      losePush(base);
      base.write('checkrein.toml', CLAUDE + PUSH + ENV + accept);
    });
    project.replace('checkrein.toml', accept, '');
    expect(against(project, '--only-new').exit).toBe(1);
  });
});

describe('a comparison that cannot be made', () => {
  test.each([
    ['no-such-ref', 'no commit `no-such-ref`'],
    ['main', 'does not load'],
  ])('with %s is lookup-failed', (ref, reason) => {
    const project = branched((base) => base.write('checkrein.toml', '[['));
    project.write('checkrein.toml', CLAUDE + PUSH + ENV);

    expect(project.check('--base', ref).findings).toMatchObject([
      { check: 'lookup-failed', severity: 'warning', message: expect.stringContaining(reason) },
    ]);
  });

  test.each([
    [['--only-new'], 'needs --base'],
    [['--fail-on', 'policy-weakend'], 'Did you mean `policy-weakened`?'],
  ])('%j is a usage error', (flags, text) => {
    expect(repository().run('check', ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(text),
    });
  });
});
