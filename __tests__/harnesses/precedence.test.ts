import { describe, expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { ask, deny, listing, NO_FORCE_PUSH } from '../support/policies.js';
import { repository } from '../support/repository.js';

const ASK_APPLY = ask({ command: ['terraform', 'apply'] });

describe('OpenCode, where the last match wins', () => {
  const OURS = '.opencode/opencode.json';
  function synced(rules, files) {
    const project = repository({ 'checkrein.toml': listing('opencode') + rules, ...files });
    project.sync();
    const before = project.snapshot();
    project.sync();
    expect(project.snapshot()).toEqual(before);
    expect(project.check().findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    return project;
  }
  const theirs = (permission) => ({ 'opencode.json': { permission } });
  const ourCommands = (project) => Object.entries(project.json(OURS).permission['bash *']);

  test('an ask goes before a deny, in whatever order the policy has them', () => {
    const project = synced(NO_FORCE_PUSH + ask({ command: ['git', 'push'] }));
    expect(ourCommands(project)).toEqual([
      ['git push *', 'ask'],
      ['git push --force *', 'deny'],
    ]);
  });

  test("an ask inside the team's deny is not written", () => {
    expect(synced(ASK_APPLY, theirs({ bash: { 'terraform *': 'deny' } })).exists(OURS)).toBe(false);
  });

  test("the team's deny inside an ask is said again after it", () => {
    const project = synced(ASK_APPLY, theirs({ bash: { '* -auto-approve': 'deny' } }));
    expect(ourCommands(project)).toEqual([
      ['terraform apply *', 'ask'],
      ['* -auto-approve', 'deny'],
    ]);
  });

  test('an ask is written where the team has lifted its deny', () => {
    const project = synced(ASK_APPLY, theirs({ bash: { '*': 'deny', 'terraform *': 'allow' } }));
    expect(ourCommands(project)).toEqual([['terraform apply *', 'ask']]);
  });

  test('an ask that no order can fit is a gap', () => {
    const project = repository({
      'checkrein.toml': listing('opencode') + ASK_APPLY,
      ...theirs({ bash: { '*': 'deny', '* -help': 'allow' } }),
    });
    expect(project.findings('rule-unenforced')).toHaveLength(1);
  });

  test('the usual spelling counts, until a later line undoes it', () => {
    const rule = { bash: { 'git push --force *': 'deny' } };
    expect(synced(NO_FORCE_PUSH, theirs(rule)).exists(OURS)).toBe(false);
    expect(synced(NO_FORCE_PUSH, theirs({ ...rule, '*': 'allow' })).exists(OURS)).toBe(true);
  });

  test('an allow added after our rule fails, and sync moves our rule behind it', () => {
    const project = synced(NO_FORCE_PUSH);
    const config = project.json(OURS);
    project.write(OURS, { ...config, permission: { ...config.permission, '*': 'allow' } });
    expect(project.check()).toMatchObject({ exit: 1, coverage: [{ inPlace: false }] });

    project.sync();
    expect(Object.keys(project.json(OURS).permission)).toEqual(['*', 'bash *']);
  });

  test('the short form of `permission` keeps its meaning, and comes back', () => {
    const text = '{ "permission": "ask" }\n';
    const project = synced(NO_FORCE_PUSH, { [OURS]: text });
    expect(Object.entries(project.json(OURS).permission)[0]).toEqual(['*', 'ask']);
    project.run('remove');
    expect(project.read(OURS)).toBe(text);
  });

  test('a pattern over servers never catches a built-in permission', () => {
    const project = synced(deny({ mcp: '*:*' }), {
      'opencode.json': { mcp: { db: { type: 'local', command: ['db'] } } },
    });
    expect(project.json(OURS).permission).toEqual({ 'db_* *': 'deny' });
  });
});

describe('Gemini CLI, where the highest priority wins', () => {
  const SETTINGS = '.gemini/settings.json';
  const OURS = '.gemini/policies/checkrein.toml';
  const TEAM = '.gemini/policies/team.toml';
  const teamRule = (decision, priority) =>
    `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "terraform"\ndecision = "${decision}"\npriority = ${priority}\n`;

  function synced(files) {
    const project = repository({ 'checkrein.toml': listing('gemini') + ASK_APPLY, ...files });
    project.sync();
    return project;
  }

  test("our file is named beside the user's folder, and a dormant file stays dormant", () => {
    expect(synced({ [TEAM]: teamRule('allow', 900) }).json(SETTINGS).policyPaths).toEqual([
      '~/.gemini/policies',
      OURS,
    ]);
  });

  test.each([
    ['deny', 100, 99],
    ['allow', 500, 501],
    ['deny', 900, 399],
  ])('beside a loaded %s at %d, an ask gets %d', (decision, priority, expected) => {
    const project = synced({
      [TEAM]: teamRule(decision, priority),
      [SETTINGS]: { policyPaths: [TEAM] },
    });
    expect(parse(project.read(OURS)).rule[0].priority).toBe(expected);
    expect(project.json(SETTINGS).policyPaths).toEqual([TEAM, OURS]);
  });

  test('a rule in a file that is no longer loaded is not in place', () => {
    const project = synced({});
    project.write(SETTINGS, {});
    expect(project.check()).toMatchObject({ exit: 1, coverage: [{ inPlace: false }] });
  });
});

test("thousands of OpenCode patterns that all overlap take no time by their number's square", () => {
  const effects = ['deny', 'ask', 'allow'];
  const patterns = (spell) =>
    Object.fromEntries(Array.from({ length: 6000 }, (_, n) => [spell(n), effects[n % 3]]));
  const permission = {
    read: patterns((n) => `*dir${n}/*`),
    bash: patterns((n) => `git * --x${n}`),
  };
  const project = repository({ 'opencode.json': { permission } });
  const start = performance.now();
  expect(project.check().exit).toBe(0);
  // Pair by pair, this takes most of a minute.
  expect(performance.now() - start).toBeLessThan(15_000);
});
