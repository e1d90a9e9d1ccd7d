// An upgrade is not drift. Each archive holds projects as one release left them: see
// docs/releasing.md. When a test here fails, mend the code and never the archive.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { RELEASED } from '../../src/plan/compile/released.js';
import { RELEASE } from '../../src/lib/release.js';
import { attempt } from '../apps/hook/agents.js';
import { folder, repository, ROOT } from '../support/repository.js';

const EARLIER_RELEASES = Object.keys(RELEASED).filter((release) => release !== RELEASE);

const named = ({ check, severity, harness, rule }) => [check, severity, harness, rule].join(' ');
const isUpdate = ({ check }) => check === 'update-available';
const isDrift = ({ check }) => /^(?:rule|server)-(?:missing|stale|diverged)$|^file-/.test(check);
const inPlace = ({ coverage }) =>
  coverage.filter((cell) => cell.inPlace).map(({ harness, rule }) => `${harness} ${rule}`);

describe.each(EARLIER_RELEASES)('a project that %s synced', (release) => {
  const unpacked = folder();
  beforeAll(() => {
    const archive = fs.readFileSync(path.join(ROOT, `fixtures/releases/${release}.tar.br`));
    execFileSync('tar', ['-xf', '-'], { cwd: unpacked.root, input: brotliDecompressSync(archive) });
  });

  function open(variant) {
    const project = repository();
    project.copy(folder({}, unpacked.at(`${variant}/synced`)));
    return project;
  }

  describe.each([
    ['guarded', 'for every agent, with the guard'],
    ['native', 'for every agent, without it'],
    ['strict', 'with no gap'],
  ])('%s: %s', (variant) => {
    test('has no drift and no error, and every rule is still in place', () => {
      const then = unpacked.json(`${variant}/report.json`);
      const now = open(variant).check();
      expect(now.findings.filter((f) => f.severity === 'error' || isDrift(f))).toEqual([]);
      expect(now.exit).toBe(0);
      expect(inPlace(now)).toEqual(expect.arrayContaining(inPlace(then)));
      expect(now.shared).toEqual(then.shared);
    });

    test('is clean after a sync, which leaves the policy alone and has nothing to do twice', () => {
      const project = open(variant);
      const policy = project.read('checkrein.toml');
      project.sync();
      expect(project.read('checkrein.toml')).toBe(policy);

      const report = project.check();
      expect(report).toMatchObject({ exit: 0, changes: [] });
      expect(report.findings.filter(isUpdate)).toEqual([]);
      const before = project.snapshot();
      project.sync();
      expect(project.snapshot()).toEqual(before);
    });

    test.each([
      ['at once', () => {}],
      ['after a sync', (project) => project.sync()],
    ])('is left by `remove` %s as that release left it', (_, prepare) => {
      const project = open(variant);
      prepare(project);
      expect(project.run('remove').status).toBe(0);
      expect(project.snapshot()).toEqual(folder({}, unpacked.at(`${variant}/removed`)).snapshot());
    });
  });

  test('is not told to switch on the guard that it has', () => {
    const gaps = open('guarded').findings('rule-unenforced');
    const repairs = gaps.filter(({ harness }) => harness === 'vscode').map(({ repair }) => repair);
    expect(repairs.join()).toContain('Run `checkrein sync`, which now gives this agent the guard.');
    expect(repairs.join()).not.toContain('guard = true');
  });

  test('passes --strict, with nothing to say that it did not say then but update-available', () => {
    const then = unpacked.json('strict/report.json');
    const { exit, findings } = open('strict').check('--strict');
    expect(findings.filter((f) => !isUpdate(f)).map(named)).toEqual(then.findings.map(named));
    expect(exit).toBe(0);
  });

  test('fails all the same when its guard or a rule has been edited', () => {
    const project = open('strict');
    project.write('.checkrein/guard.mjs', `${project.read('.checkrein/guard.mjs')}// Edited.\n`);
    project.replace('.claude/settings.json', 'terraform destroy', 'terraform plan');
    const errors = project.check().findings.filter(({ severity }) => severity === 'error');
    expect(errors.map(({ check }) => check)).toEqual(
      expect.arrayContaining(['file-drifted', 'rule-missing']),
    );
  });

  test('has hook lines that are only outdated, and whose update widens nothing', () => {
    const project = open('guarded');
    const outdated = project.findings('update-available').map(({ file }) => file);
    expect(outdated).toEqual(
      expect.arrayContaining([
        '.claude/settings.json',
        '.gemini/settings.json',
        '.cursor/hooks.json',
      ]),
    );
    expect(outdated).not.toContain('.codex/hooks.json');
    const base = project.commit();
    project.sync();
    expect(
      project.check('--base', base).access.filter(({ direction }) => direction === 'widened'),
    ).toEqual([]);
  });

  test("has a rules file that this release's guard reads", () => {
    const project = open('strict');
    const rules = project.read('.checkrein/rules.json');
    project.sync();
    project.write('.checkrein/rules.json', rules);
    const decisions = ['env terraform destroy', 'terraform plan'].map(
      (script) => attempt(project, 'claude', ['command', script]).decision,
    );
    expect(decisions).toEqual(['deny', 'pass']);
  });
});
