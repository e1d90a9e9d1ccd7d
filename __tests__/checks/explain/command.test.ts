import { describe, expect, test } from '@jest/globals';
import { githubToken, leaks } from '../../support/credentials.js';
import { FOUR_RULES, listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { repository } from '../../support/repository.js';
import { synced } from './support.js';

const FIVE = listing('claude', 'codex', 'opencode', 'gemini', 'copilot');

const explain = (project, ...args) =>
  JSON.parse(project.run('explain', '--format', 'json', ...args).stdout);
const verdicts = (project, ...args) =>
  explain(project, ...args)
    .verdicts.map(({ verdict }) => verdict)
    .join(' ');

describe('with native rules only', () => {
  const project = synced(FIVE + FOUR_RULES);

  test('names the line that stops a call, and the rule behind it', () => {
    const {
      call,
      rule,
      verdicts: [claude],
    } = explain(project, 'git push --force');
    expect(call).toEqual({ kind: 'command', subject: 'git push --force' });
    expect(rule).toMatchObject({
      name: 'deny command git push --force',
      file: 'checkrein.toml',
      line: 3,
    });
    expect(claude).toMatchObject({
      harness: 'claude',
      verdict: 'deny',
      by: 'native',
      rule: rule.name,
      evidence: 'tested',
    });
    expect(project.read(claude.native.file).split('\n')[claude.native.line - 1]).toContain(
      claude.native.spelling,
    );
  });

  test('gives the caveat for a spelling that gets past', () => {
    const { stdout, status } = project.run('explain', 'git push -f');
    expect(status).toBe(0);
    expect(stdout).toMatch(/claude +pass +The rule misses this call/);
    expect(stdout).toContain('Set `guard = true`');
  });

  test.each([
    [['--read', 'secrets/a'], 'deny pass deny deny pass'],
    [['--read', project.at('secrets/a')], 'deny pass deny deny pass'],
    [['--read', 'secrets\\a'], 'deny pass deny deny pass'],
    [['--edit', 'README.md'], 'pass pass pass pass pass'],
    [['--mcp', 'github:delete_repo'], 'deny pass deny pass pass'],
    [['--', 'terraform', 'apply', '-lock=false'], 'ask ask ask ask pass'],
  ])('%j', (args, expected) => expect(verdicts(project, ...args)).toBe(expected));

  test.each([[[]], [['']], [['ls', '--read', 'a']], [['--mcp', 'github']]])(
    'refuses %j',
    (args) => {
      const { status, stderr } = project.run('explain', ...args);
      expect([status, stderr]).toEqual([2, expect.stringContaining('checkrein explain --help')]);
    },
  );

  test('shows no secret', () => {
    const token = githubToken();
    for (const format of ['text', 'json']) {
      const { output } = project.run('explain', `--format=${format}`, `gh auth login ${token}`);
      expect([output.includes('gh auth login'), leaks(output, token)]).toEqual([true, []]);
    }
  });
});

describe('with the guard', () => {
  const guarded = () => synced(`${FIVE}guard = true\n${FOUR_RULES}`);

  test('says what the guard adds, and that a hook which cannot ask refuses', () => {
    const project = guarded();
    expect(explain(project, 'git push -f').verdicts).toMatchObject(
      Array(5).fill({ verdict: 'deny', by: 'guard', withoutGuard: 'pass' }),
    );
    expect(verdicts(project, 'terraform apply')).toBe('ask ask ask ask ask');
    expect(verdicts(project, 'terraform -chdir=a apply')).toBe('ask deny deny ask ask');
  });

  test('does not count it where it would not run', () => {
    const project = guarded();
    project.remove('.codex/hooks.json');
    expect(verdicts(project, 'git push -f')).toBe('deny pass deny deny deny');
    project.write('.claude/settings.local.json', { disableAllHooks: true });
    expect(verdicts(project, 'git push -f')).toBe('pass pass deny deny pass');
    project.write('.checkrein/guard.mjs', '');
    expect(verdicts(project, 'git push -f')).toBe('pass pass pass pass pass');
  });

  test('goes by the rules beside it until the next sync', () => {
    const project = guarded();
    project.replace('checkrein.toml', '"--force"', '"--tags"');
    expect(verdicts(project, 'git push -f')).toBe('deny deny deny deny deny');
    expect(explain(project, 'git push --tags').verdicts[4]).toMatchObject({
      verdict: 'pass',
      repair: 'Run `checkrein sync`.',
    });
  });
});

test('points at the line that beats a rule', () => {
  const project = synced(listing('opencode') + NO_FORCE_PUSH);
  project.write('.opencode/opencode.jsonc', { permission: { '*': 'allow' } });
  expect(explain(project, 'git push --force').verdicts).toMatchObject([
    { verdict: 'pass', native: { effect: 'allow', file: '.opencode/opencode.jsonc', line: 3 } },
  ]);
});

test('works with no policy', () => {
  const project = repository();
  expect(project.run('explain', 'make').stdout).toContain('nothing in it stops the call');
  project.write('.claude/settings.json', { permissions: { ask: ['Bash(make:*)'] } });
  expect(project.run('explain', 'make').stdout).toContain(
    '`Bash(make:*)` at .claude/settings.json:4',
  );
});
