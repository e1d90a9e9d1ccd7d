import { describe, expect, test } from '@jest/globals';
import { runHook } from '../../src/apps/hook/hook.js';
import { deny, listing, server } from '../support/policies.js';
import { folder, repository } from '../support/repository.js';

const FIVE = listing('claude', 'codex', 'opencode', 'gemini', 'copilot');
const NO_ENV = deny({ read: ['.env'] });
const LOCKDOWN = '\n[lockdown]\nsandbox = true\nno_bypass = true\nonly_declared_servers = true\n';
const DOCS = server('docs', { command: 'docs' });

function synced(text, ...flags) {
  const project = repository({ 'checkrein.toml': text });
  project.sync(...flags);
  return project;
}

const levels = ({ coverage }, name) =>
  Object.fromEntries(
    coverage.filter(({ rule }) => rule === name).map((row) => [row.harness, row.level]),
  );

describe('mask', () => {
  const MASKING = `${FIVE}mask = true\n${NO_ENV}`;

  test('switches the guard on, has a row in coverage, and leaves nothing behind', () => {
    const project = synced(MASKING);
    const report = project.check();
    expect(report.findings).toEqual([]);
    expect(Object.values(levels(report, 'mask'))).toEqual(Array(5).fill('partial'));

    project.run('remove');
    expect(Object.keys(project.snapshot())).toEqual(['checkrein.toml']);
  });

  test('a policy that does not ask for it gets no hook after a call, and the first rules format', () => {
    const project = synced(`${FIVE}guard = true\n${NO_ENV}`);
    expect(Object.keys(project.json('.claude/settings.json').hooks)).toEqual(['PreToolUse']);
    expect(project.json('.checkrein/rules.json').version).toBe(1);
  });

  test.each([
    ['.claude/settings.json', ' claude mask', 'claude'],
    ['.github/hooks/checkrein-mask.json', ' copilot mask', 'copilot'],
    ['.checkrein/rules.json', '"mask"', 'gemini'],
  ])('an edit to %s is drift, which sync repairs', (file, text, harness) => {
    const project = synced(MASKING);
    project.replace(file, text, text.replace('mask', 'x'));
    const { findings, coverage } = project.check();
    expect(findings.filter(({ check }) => check === 'file-drifted')).toMatchObject([{ file }]);
    expect(coverage.find((row) => row.rule === 'mask' && row.harness === harness).inPlace).toBe(
      false,
    );

    project.sync();
    expect(project.check().findings).toEqual([]);
  });

  test('is a gap in an agent whose results no hook can change', () => {
    const project = repository({ 'checkrein.toml': `${listing('cursor')}mask = true\n${NO_ENV}` });
    expect(project.findings('rule-unenforced')).toMatchObject([{ rule: 'mask', line: 2 }]);
    project.sync('--accept-unenforced');
    expect(project.check().exit).toBe(0);
  });

  test('is only a notice for that agent when another has it', () => {
    const report = synced(`${listing('claude', 'cursor')}mask = true\n${NO_ENV}`).check('--strict');
    expect(report).toMatchObject({ exit: 0, findings: [{ rule: 'mask', severity: 'notice' }] });
    expect(levels(report, 'mask')).toEqual({ claude: 'partial', cursor: 'unsupported' });
  });

  test('does not load with the guard off', () => {
    const project = repository({ 'checkrein.toml': `${FIVE}guard = false\nmask = true\n` });
    expect(project.findings('policy-invalid')).toMatchObject([{ line: 3 }]);
  });

  test('with nothing to take values from, is a dead rule', () => {
    expect(synced(`${FIVE}mask = true\n`).findings('rule-dead')).toMatchObject([{ rule: 'mask' }]);
  });

  test.each([
    ['mask = true', 'guard = true', 'Masking was switched off'],
    ['mask = true', 'mask = true\nmask_except = ["KEY"]', '`KEY` was added to `mask_except`'],
    ['no_bypass = true', '', '`lockdown.no_bypass` was switched off'],
  ])('changing %s to %j weakens the policy', (from, to, said) => {
    const project = synced(`${listing('claude')}mask = true\n${NO_ENV}${LOCKDOWN}`);
    project.commit();
    project.replace('checkrein.toml', from, to);
    const found = project.findings('policy-weakened', '--base', 'HEAD');
    expect(found.map(({ message }) => message)).toEqual([expect.stringContaining(said)]);
  });
});

describe('[lockdown]', () => {
  const project = synced(`${FIVE}guard = true\n${LOCKDOWN}${DOCS}`, '--accept-unenforced');

  test('is held natively, by the guard, or not at all', () => {
    const report = project.check();
    const holding = (name) =>
      Object.entries(levels(report, `lockdown.${name}`)).flatMap(([id, level]) =>
        level === 'unsupported' ? [] : [id],
      );
    expect(holding('sandbox')).toEqual(['claude']);
    expect(holding('no_bypass')).toEqual(['claude', 'codex', 'gemini']);
    expect(holding('only_declared_servers')).toHaveLength(5);
    expect(report.findings.filter(({ severity }) => severity !== 'notice')).toEqual([]);
  });

  test('the sandbox approves no command by itself', () => {
    expect(project.json('.claude/settings.json').sandbox.autoAllowBashIfSandboxed).toBe(false);
  });

  test.each([
    [{ tool_name: 'mcp__docs__search' }, undefined],
    [{ tool_name: 'mcp__other__search' }, 'lockdown.only_declared_servers'],
    [{ tool_name: 'update_plan' }, undefined],
    [{ tool_name: 'update_plan', permission_mode: 'bypassPermissions' }, 'lockdown.no_bypass'],
  ])('the guard, given %j, refuses by %s', (payload, rule) => {
    expect(runHook('codex', payload, project.root).answer.rule).toBe(rule);
  });

  test('a server added to the allowed ones by hand is drift', () => {
    const edited = folder();
    edited.copy(project);
    edited.replace(
      '.claude/settings.json',
      /"allowedMcpServers": \[/,
      '"allowedMcpServers": [{"serverName":"x"},',
    );
    expect(edited.findings('rule-missing')).toMatchObject([
      { rule: 'lockdown.only_declared_servers' },
    ]);
  });

  test('doctor names what the sandbox needs', () => {
    const claudeOnly = synced(listing('claude') + LOCKDOWN);
    const { output } = claudeOnly.run('doctor', { env: { PATH: folder().root } });
    expect(output).toContain('needs bubblewrap and socat');
  });
});
