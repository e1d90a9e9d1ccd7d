import { describe, expect, test } from '@jest/globals';
import {
  accept,
  deny,
  FOUR_RULES,
  listing,
  NO_FORCE_PUSH,
  server,
} from '../../support/policies.js';
import { repository } from '../../support/repository.js';

const SETTINGS = '.claude/settings.json';
const checksOf = (report) => report.findings.map(({ check, severity }) => `${severity} ${check}`);

function synced(policy, files = {}) {
  const project = repository({ 'checkrein.toml': policy, ...files });
  project.sync();
  project.commit();
  return project;
}

describe('the main job', () => {
  test('gives Claude Code exactly five rules', () => {
    expect(synced(listing('claude') + FOUR_RULES).json(SETTINGS)).toEqual({
      permissions: {
        deny: [
          'Bash(git push --force *)',
          'Read(/**/.env)',
          'Read(/secrets/**)',
          'mcp__github__delete_*',
        ],
        ask: ['Bash(terraform apply *)'],
      },
    });
  });

  test('a rule removed by hand fails on its line, until a sync', () => {
    const project = synced(listing('claude') + FOUR_RULES);
    const before = project.snapshot();
    expect(project.check()).toMatchObject({
      exit: 0,
      status: 'clean',
      mode: 'policy',
      changes: [],
    });

    project.replace(SETTINGS, '      "Bash(git push --force *)",\n', '');
    const report = project.check();
    expect(report).toMatchObject({
      exit: 1,
      status: 'findings',
      changes: [{ file: SETTINGS, action: 'update' }],
    });
    expect(report.findings[0]).toMatchObject({
      check: 'rule-missing',
      harness: 'claude',
      rule: 'deny command git push --force',
      file: SETTINGS,
      line: 3,
      column: 5,
      source: { file: 'checkrein.toml', line: 3 },
    });
    expect(report.coverage.map(({ inPlace }) => inPlace)).toEqual([false, true, true, true]);
    expect(project.run('check', '--format', 'github').stdout).toMatch(
      /^::error .*file=\.claude\/settings\.json.*line=3/m,
    );

    project.sync();
    expect(project.check().exit).toBe(0);
    expect(project.read('checkrein.lock')).toBe(before['checkrein.lock']);
  });

  test('check and a dry run write nothing, and the dry run prints the diff', () => {
    const project = repository({ 'checkrein.toml': listing('claude') + NO_FORCE_PUSH });
    const before = project.snapshot();
    expect(project.check().findings).toMatchObject([
      { check: 'rule-missing', file: 'checkrein.toml', line: 3 },
    ]);
    expect(project.sync('--dry-run').stdout).toMatch(/^\+.*Bash\(git push --force \*\)/m);
    expect(project.snapshot()).toEqual(before);
  });

  test('a project below the git root reports paths from the root', () => {
    const project = repository({
      'apps/wéb app/checkrein.toml': listing('opencode') + deny({ read: ['a/b'] }),
    });
    const { findings } = JSON.parse(
      project.run('-C', 'apps/wéb app', 'check', '--format', 'json').stdout,
    );
    expect(findings).toMatchObject([
      { file: 'apps/wéb app/checkrein.toml', project: 'apps/wéb app' },
    ]);

    expect(project.run('-C', 'apps/wéb app', 'sync').status).toBe(0);
    expect(
      project.json('apps/wéb app/.opencode/opencode.json').permission['read *'],
    ).toHaveProperty(['apps/wéb app/a/b'], 'deny');
  });

  test('another spelling of a rule is no drift, and still leaves with the rule', () => {
    const project = synced(listing('claude') + NO_FORCE_PUSH);
    project.replace(SETTINGS, '--force *', '--force:*');
    expect(project.check()).toMatchObject({ findings: [], changes: [] });

    project.write('checkrein.toml', listing('claude'));
    expect(checksOf(project.check())).toEqual(['error rule-stale']);
    project.sync();
    expect(project.exists('.claude')).toBe(false);
  });

  test('a rule that was there first is adopted, and only --force removes it', () => {
    const theirs = '{ "permissions": { "deny": ["Bash(git push --force *)"] } }\n';
    const project = synced(listing('claude') + NO_FORCE_PUSH, { [SETTINGS]: theirs });
    project.write('checkrein.toml', listing('claude'));

    project.sync();
    expect(project.read(SETTINGS)).toBe(theirs);
    expect(checksOf(project.check())).toEqual(['warning rule-stale']);
    expect(project.check('--strict').exit).toBe(1);

    project.sync('--force');
    expect(project.json(SETTINGS).permissions.deny).toEqual([]);
  });

  test('a harness that leaves the policy loses our entries, and one outside it is noticed', () => {
    const project = synced(listing('claude', 'codex') + NO_FORCE_PUSH, { '.cursor/mcp.json': {} });
    project.write('checkrein.toml', listing('claude') + NO_FORCE_PUSH);
    expect(project.check().findings).toMatchObject([
      { check: 'rule-stale', harness: 'codex' },
      { check: 'harness-unlisted', harness: 'cursor' },
    ]);
    project.sync();
    expect(project.exists('.codex')).toBe(false);
  });

  test('a new reason is an update, not drift', () => {
    const rule = (reason) => listing('codex') + deny({ command: ['rm'], reason });
    const project = synced(rule('Old.'));
    project.write('checkrein.toml', rule('New.'));
    expect(checksOf(project.check())).toEqual(['notice update-available']);
    project.sync();
    expect(project.read('.codex/rules/checkrein.rules')).not.toContain('Old.');
  });
});

describe('refusals', () => {
  test.each([
    ['broken syntax', '{ "permissions": '],
    ['a comment that Claude Code rejects', '// note\n{}\n'],
    ['a table where the list belongs', '{ "permissions": { "deny": {} } }'],
  ])('%s stops the whole sync', (_name, text) => {
    const project = repository({
      'checkrein.toml': listing('codex', 'claude') + NO_FORCE_PUSH,
      [SETTINGS]: text,
    });
    const before = project.snapshot();
    expect(project.run('sync', '--force')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('config-unreadable'),
    });
    expect(project.snapshot()).toEqual(before);

    const report = project.check();
    expect(report.changes).toEqual([]);
    expect(report.coverage.find(({ harness }) => harness === 'claude').inPlace).toBe(false);
  });

  test('a file where a folder belongs is named', () => {
    const project = repository({
      'checkrein.toml': listing('codex') + NO_FORCE_PUSH,
      '.codex': '',
    });
    expect(project.findings('config-unreadable')).toMatchObject([{ file: '.codex' }]);
    expect(project.run('sync').status).toBe(1);
  });

  test('a gap is refused until it is accepted, and then fails only --strict', () => {
    const project = repository({
      'checkrein.toml': `# Ours\n${listing('claude', 'zed')}${NO_FORCE_PUSH}`,
    });
    expect(project.run('sync').status).toBe(1);
    expect(project.exists(SETTINGS)).toBe(false);

    project.sync('--accept-unenforced');
    expect(project.read('checkrein.toml')).toMatch(
      /^# Ours\n[^]*\[\[accept\]\]\ncheck = "rule-unenforced"/,
    );
    expect(project.check()).toMatchObject({
      exit: 0,
      findings: [{ check: 'rule-unenforced', harness: 'zed', severity: 'notice', accepted: true }],
    });
    expect(project.check('--strict').exit).toBe(1);
  });
});

describe('exceptions', () => {
  const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const withException = (fields) =>
    repository({
      'checkrein.toml':
        listing('zed') + NO_FORCE_PUSH + accept({ check: 'rule-unenforced', ...fields }),
    }).check();

  test.each([
    [{ harness: 'zed', until: inDays(30) }, ['notice rule-unenforced']],
    [{ harness: 'zed', until: inDays(5) }, ['warning accept-stale', 'notice rule-unenforced']],
    [{ harness: 'zed', until: inDays(-2) }, ['error rule-unenforced', 'warning accept-stale']],
    [{ harness: 'zed', rule: 'another' }, ['error rule-unenforced', 'warning accept-stale']],
  ])('%j gives %j', (fields, expected) => {
    expect(checksOf(withException(fields))).toEqual(expected);
  });
});

describe('remove', () => {
  const theirs = { [SETTINGS]: '{\r\n\t"model": "opus"\r\n}', '.mcp.json': '' };
  const policy = listing('claude') + NO_FORCE_PUSH + server('docs', { command: 'docs' });

  test('gives the original bytes back, even with the policy gone', () => {
    const project = synced(policy, theirs);
    project.remove('checkrein.toml');
    expect(project.check()).toMatchObject({ exit: 2, status: 'failed' });
    expect(project.run('remove').status).toBe(0);
    expect(project.snapshot()).toEqual(theirs);
  });

  test('--keep-rules leaves the native files, and takes the lock', () => {
    const project = synced(policy, theirs);
    const { 'checkrein.lock': _lock, ...kept } = project.snapshot();
    expect(project.run('remove', '--keep-rules').status).toBe(0);
    expect(project.snapshot()).toEqual(kept);
  });

  test('refuses over a hand edit, unless forced', () => {
    const project = synced(policy);
    project.replace('.mcp.json', '"command": "docs"', '"command": "mine"');
    expect(project.run('remove')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('remove --force'),
    });
    expect(project.run('remove', '--force').status).toBe(0);
    expect(project.exists('.mcp.json')).toBe(false);
  });
});

test('list gives each item its harness, source and status', () => {
  const project = synced(listing('claude', 'codex') + NO_FORCE_PUSH);
  project.remove('.codex');
  expect(JSON.parse(project.run('list', '--format', 'json').stdout).items).toMatchObject([
    {
      kind: 'rule',
      harness: 'claude',
      source: 'checkrein.toml',
      files: [SETTINGS],
      status: 'in place',
    },
    { kind: 'rule', harness: 'codex', status: 'missing' },
  ]);
});
