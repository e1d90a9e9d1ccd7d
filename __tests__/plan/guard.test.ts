import fs from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { ask, deny, listing } from '../support/policies.js';
import { folder, repository } from '../support/repository.js';
import { attempt, GUARDED, guardedProject, policy, RULES } from '../apps/hook/agents.js';

let synced;
beforeAll(() => {
  synced = guardedProject();
});

function changed(change) {
  const copy = folder();
  fs.cpSync(synced.root, copy.root, { recursive: true });
  change(copy);
  return copy;
}

const editJson = (file, edit) => (project) => {
  const value = project.exists(file) ? project.json(file) : {};
  edit(value);
  project.write(file, value);
};
const errors = (report) => report.findings.filter(({ severity }) => severity === 'error');

test('with the guard nothing is unenforced, and a second sync changes nothing', () => {
  const report = synced.check();
  expect(report).toMatchObject({ exit: 0, changes: [] });
  expect(report.coverage).toHaveLength(5 * GUARDED.length);
  for (const { level, mechanism, inPlace } of report.coverage) {
    expect([level === 'unsupported', mechanism.includes('the guard'), inPlace]).toEqual([
      false,
      true,
      true,
    ]);
  }
  const before = synced.snapshot();
  synced.sync();
  expect(synced.snapshot()).toEqual(before);
});

test('without it, a gap that it would close says so', () => {
  const project = repository({ 'checkrein.toml': listing('copilot') + RULES });
  expect(project.findings('rule-unenforced')[0].repair).toContain('guard = true');
});

test('sync names the steps that are left to the user, and marks the guard as generated', () => {
  const project = repository({ 'checkrein.toml': policy(['codex']) });
  expect(project.sync().stdout).toMatch(/Codex skips .* the guard, until you trust it/);
  expect(project.git('check-attr', 'linguist-generated', '.checkrein/guard.mjs')).toMatch(/true$/);
  expect(project.read('.prettierignore')).toBe('.checkrein/\n');
});

test("it goes after the team's own hooks, and turning it off gives their files back", () => {
  const theirs = {
    '.claude/settings.json':
      '{\n\t"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "a"}]}]}\n}\n',
    '.codex/hooks.json': {
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'b' }] }] },
    },
    '.cursor/hooks.json': { version: 1, hooks: { preToolUse: [{ command: 'c' }] } },
    '.gitattributes': '* text=auto\r\n',
  };
  const project = repository({ ...theirs, 'checkrein.toml': policy(GUARDED, '', 'false') });
  const before = project.snapshot();
  project.replace('checkrein.toml', 'guard = false', 'guard = true');
  project.sync();
  const groups = project.json('.codex/hooks.json').hooks.PreToolUse;
  expect(groups.map(({ hooks }) => hooks[0].command)).toEqual([
    'b',
    expect.stringContaining('guard.mjs'),
  ]);

  project.replace('checkrein.toml', 'guard = true', 'guard = false');
  expect(project.check().exit).toBe(1);
  project.sync();
  const { 'checkrein.lock': _lock, ...after } = project.snapshot();
  expect(after).toEqual(before);
});

test.each([
  ['a missing guard', (project) => project.remove('.checkrein/guard.mjs')],
  ['an emptied guard', (project) => project.write('.checkrein/guard.mjs', '')],
  ['a softened rule', editJson('.checkrein/rules.json', ({ rules }) => (rules[0].effect = 'ask'))],
  ['a dropped protection', editJson('.checkrein/rules.json', (file) => file.protectedPaths.pop())],
  [
    'an ask left to a rule that does not exist',
    editJson('.checkrein/rules.json', ({ rules }) => rules[2].nativeIn.push('cursor')),
  ],
  ['an unregistered hook', editJson('.claude/settings.json', (file) => delete file.hooks)],
  [
    'a narrowed matcher',
    editJson('.codex/hooks.json', ({ hooks }) => (hooks.PreToolUse[0].matcher = 'Edit')),
  ],
  [
    'a command that cannot fail',
    (project) => project.replace('.gemini/settings.json', 'exit 2', 'exit 0'),
  ],
  [
    'a hook that fails open',
    editJson('.cursor/hooks.json', ({ hooks }) => delete hooks.preToolUse[0].failClosed),
  ],
  [
    'a switch inside the hook file',
    editJson('.github/hooks/checkrein.json', (file) => (file.disableAllHooks = true)),
  ],
  [
    'an edited plugin',
    (project) => project.replace('.opencode/plugins/checkrein.js', 'throw', 'void'),
  ],
])('%s is file-drifted, and sync repairs it', (_, change) => {
  const project = changed(change);
  const report = project.check();
  expect(errors(report).map(({ check }) => check)).toContain('file-drifted');
  expect(report.coverage.some(({ inPlace }) => !inPlace)).toBe(true);
  project.sync();
  expect(project.check().exit).toBe(0);
  expect(project.read('.codex/hooks.json')).toBe(synced.read('.codex/hooks.json'));
});

test.each([
  ['claude', editJson('.claude/settings.json', (file) => (file.disableAllHooks = true))],
  ['copilot', editJson('.claude/settings.local.json', (file) => (file.disableAllHooks = true))],
  [
    'gemini',
    editJson(
      '.gemini/settings.json',
      (file) => (file.hooksConfig = { disabled: ['checkrein-guard'] }),
    ),
  ],
  ['codex', (project) => project.write('.codex/config.toml', '[features]\nhooks = false\n')],
  ['codex', editJson('.codex/hooks.json', (file) => (file.version = 1))],
  [
    'cursor',
    (project) => {
      fs.renameSync(project.at('.cursor/hooks.json'), project.at('hooks.json'));
      project.link('.cursor/hooks.json', '../hooks.json');
    },
  ],
])('a guard that is registered and switched off fails the check for %s', (harness, change) => {
  const report = changed(change).check();
  expect(errors(report).map((finding) => finding.harness)).toContain(harness);
  expect(report.coverage.filter((row) => row.harness === harness && row.inPlace)).toEqual([]);
});

describe('what is not drift', () => {
  test('line ends, layout, the order of rules, and marks that the team has dropped', () => {
    const project = changed((copy) => {
      for (const file of ['.checkrein/guard.mjs', '.opencode/plugins/checkrein.js']) {
        copy.write(file, copy.read(file).replaceAll('\n', '\r\n'));
      }
      editJson('.checkrein/rules.json', ({ rules }) => rules.reverse())(copy);
      copy.write(
        '.github/hooks/checkrein.json',
        JSON.stringify(copy.json('.github/hooks/checkrein.json')),
      );
      copy.remove('.prettierignore');
    });
    expect(project.check()).toMatchObject({ exit: 0, changes: [] });
  });

  test('rules from a release that knew fewer native asks are only an update', () => {
    const report = changed(
      editJson('.checkrein/rules.json', ({ rules }) => rules[2].nativeIn.pop()),
    ).check();
    expect(report.exit).toBe(0);
    expect(report.findings.map(({ check }) => check)).toContain('update-available');
  });
});

test('the guard is never claimed where its hook is not loaded', () => {
  const outer = repository({
    'app/checkrein.toml': policy(['copilot', 'zed', 'codex'], deny({ edit: ['.env'] })),
  });
  const gaps = folder({}, outer.at('app')).findings('rule-unenforced');
  expect(gaps.map(({ harness }) => harness).sort()).toEqual(['copilot', 'zed']);
  expect(gaps.find(({ harness }) => harness === 'copilot').message).toContain(
    'root of the git repository',
  );
});

test('coverage says what an ask becomes, and what is left with no Node', () => {
  const project = guardedProject(policy(['codex'], ask({ read: ['.env'] }), '"if-available"'));
  expect(project.check().coverage[0].caveat).toMatch(
    /cannot prompt here, so it refuses instead.*no Node, nothing enforces it/,
  );
});

test('included files are protected too', () => {
  const text = policy(['claude'], 'include = ["team/rules.toml"]\n');
  const project = guardedProject(text, { 'team/rules.toml': RULES });
  expect(project.json('.checkrein/rules.json').protectedPaths).toEqual(
    expect.arrayContaining(['team/rules.toml', 'checkrein.lock', '.claude/settings.local.json']),
  );
});

test('the matrix shows the guard, and what is untested on Windows', () => {
  const { rules, guard } = JSON.parse(synced.run('matrix', '--guard', '--format', 'json').stdout);
  const unsupported = rules
    .filter(({ level, harness }) => level === 'unsupported' && GUARDED.includes(harness))
    .map(({ harness, effect, shape }) => `${harness}: ${effect} ${shape}`);
  // No hook runs before these tools.
  expect(unsupported).toEqual([
    'codex: ask tool web_search',
    'codex: deny tool web_fetch',
    'codex: ask tool web_fetch',
    'cursor: deny tool web_search',
    'cursor: ask tool web_search',
    'cursor: ask tool web_fetch',
  ]);
  expect(guard.map(({ harness, windows }) => [harness, windows.split('.')[0]])).toEqual(
    [...GUARDED, 'vscode', 'devin'].map((harness) => [harness, 'Untested']),
  );
});

describe('links', () => {
  const moved = (from, to, target) => (project) => {
    fs.mkdirSync(project.at(to).replace(/\/[^/]+$/, ''), { recursive: true });
    fs.renameSync(project.at(from), project.at(to));
    project.link(from, target);
  };

  test.each([
    [
      'the guard',
      moved('.checkrein/guard.mjs', 'x/.checkrein/guard.mjs', '../x/.checkrein/guard.mjs'),
    ],
    ['its folder', moved('.checkrein', 'x/.checkrein', 'x/.checkrein')],
    ['the plugin', moved('.opencode', 'x/.opencode', 'x/.opencode')],
  ])('moving %s behind one is never green', (_, change) => {
    const project = changed(change);
    project.run('sync');
    expect(errors(project.check()).map(({ message }) => message)).toContainEqual(
      expect.stringContaining('reached through a link'),
    );
  });

  test("a harness's linked folder works, and is protected under both names", () => {
    const project = repository({
      'checkrein.toml': policy(['claude', 'opencode']),
      '.agents/a': '',
    });
    project.link('.claude', '.agents');
    project.link('.opencode', '.agents');
    project.sync();
    expect(project.check().exit).toBe(0);
    expect(attempt(project, 'claude', ['edit', '.agents/settings.local.json']).decision).toBe(
      'ask',
    );
  });
});
