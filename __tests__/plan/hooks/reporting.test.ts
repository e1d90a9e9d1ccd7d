import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { before, CLAUDE, COPILOT, edit, GEMINI, group, policy, synced } from './support.js';

const LINT = before('make lint', { id: 'lint' });
const notesOf = (project) => JSON.parse(project.sync('--format', 'json').stdout).notes;

describe('a switch that stops a hook fails the check', () => {
  const setting = (file, value) => (project) =>
    project.write(file, { ...(project.exists(file) && project.json(file)), ...value });
  const disableByName = (project) =>
    edit(project, GEMINI, (settings) => {
      settings.hooksConfig = { disabled: [settings.hooks.BeforeTool[0].hooks[0].name] };
    });

  test.each([
    ['claude', CLAUDE, setting(CLAUDE, { disableAllHooks: true })],
    ['claude', `app/${CLAUDE}`, setting(`app/${CLAUDE}`, { disableAllHooks: true })],
    ['copilot', CLAUDE, setting(CLAUDE, { disableAllHooks: true })],
    ['copilot', COPILOT, setting(COPILOT, { disableAllHooks: true })],
    ['gemini', GEMINI, setting(GEMINI, { hooksConfig: { enabled: false } })],
    ['gemini', GEMINI, disableByName],
    [
      'vscode',
      '.vscode/settings.json',
      setting('.vscode/settings.json', { 'chat.useHooks': false }),
    ],
    [
      'codex',
      '.codex/config.toml',
      (project) => project.write('.codex/config.toml', '[features]\nhooks = false\n'),
    ],
  ])('in %s, through %s', (harness, file, switchOff) => {
    const project = synced([harness], [LINT], { 'app/file': '' }, { folders: ['app'] });
    switchOff(project);

    const { exit, findings } = project.check();
    expect(exit).toBe(1);
    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
      { check: 'rule-overridden', harness, hook: 'lint', file },
    ]);
  });

  test('but not one that stops another hook', () => {
    const files = {
      '.github/hooks/theirs.json': { disableAllHooks: true },
      [GEMINI]: {
        hooksConfig: { disabled: ['sh x.sh'] },
        hooks: { BeforeTool: [group('sh x.sh')] },
      },
    };
    expect(synced(['copilot', 'gemini'], [LINT], files).check().exit).toBe(0);
  });
});

describe('a hook is reported as a grant', () => {
  test('by `sync`, once, with the step that is left', () => {
    const project = repository({ 'checkrein.toml': policy(['claude', 'codex'], [LINT]) });
    expect(notesOf(project)).toEqual([
      'Claude Code and Codex will run the hook `lint` at `pre_tool_use`, without asking.',
      expect.stringContaining('approve it under /hooks'),
    ]);
    expect(notesOf(project)).toEqual([]);
  });

  test('by `sync`, with what becomes of it on Windows', () => {
    const project = repository({ 'checkrein.toml': policy(['claude', 'copilot'], [LINT]) });
    expect(notesOf(project)).toContainEqual(
      expect.stringMatching(/On Windows.*refuses every call/),
    );
  });

  test('by `list`, with its state in each harness', () => {
    const project = synced(['claude', 'codex'], [LINT]);
    edit(project, CLAUDE, (settings) => (settings.disableAllHooks = true));
    expect(JSON.parse(project.run('list', '--format', 'json').stdout).items).toMatchObject([
      { kind: 'hook', name: 'lint', harness: 'claude', status: 'overridden' },
      { kind: 'hook', name: 'lint', harness: 'codex', status: 'in place' },
    ]);
  });

  test('against the base', () => {
    const project = synced(['claude'], []);
    const base = project.commit();
    project.write('checkrein.toml', policy(['claude'], [LINT]));
    expect(project.findings('policy-weakened', '--base', base)).toMatchObject([{ hook: 'lint' }]);
  });
});

test("`sync` says when the team's own hook already runs the command", () => {
  const files = { [CLAUDE]: { hooks: { PreToolUse: [group('make lint')] } } };
  expect(notesOf(synced(['claude'], [LINT], files))).toEqual([
    expect.stringContaining('runs twice'),
  ]);
});

test('`sync` says when a hook is for no listed agent', () => {
  expect(notesOf(synced(['claude'], [{ ...LINT, harnesses: ['codex'] }]))).toEqual([
    expect.stringContaining('no listed agent'),
  ]);
});

test('`matrix --hooks` gives every event of every harness', () => {
  const project = repository();
  const { hooks } = JSON.parse(project.run('matrix', '--hooks', '--format', 'json').stdout);

  expect(hooks).toHaveLength(7 * 10);
  expect(hooks).toContainEqual({
    harness: 'cursor',
    event: 'after_save',
    nativeEvent: 'afterFileEdit',
    level: 'partial',
    mechanism: 'afterFileEdit in .cursor/hooks.json',
    caveat: expect.stringContaining('misses a file'),
    evidence: 'documented',
  });
  expect(project.run('matrix', '--hooks').stdout).toMatch(
    /pre_tool_use\n +full, (tested on [\d.]+|documented): BeforeTool in \.gemini\/settings\.json/,
  );
});
