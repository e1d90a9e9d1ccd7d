import { describe, expect, test } from '@jest/globals';
import { folder, repository } from '../../support/repository.js';
import {
  AGENTS,
  before,
  CLAUDE,
  CODEX,
  COPILOT,
  CURSOR,
  DEVIN,
  edit,
  GEMINI,
  group,
  policy,
  synced,
  VSCODE,
} from './support.js';

const ALL = [...Object.keys(AGENTS), 'opencode'];
const ours = expect.stringContaining("sh -c 'make lint'");

test('each harness gets its own event, shape and unit of time', () => {
  const project = synced(ALL, [{ event: 'before_finish', command: 'make lint', timeout: 1.5 }]);
  const grouped = (timeout) => [{ hooks: [{ type: 'command', command: ours, timeout }] }];

  expect(project.json(CLAUDE)).toEqual({ hooks: { Stop: grouped(1.5) } });
  expect(project.json(CODEX)).toEqual({ hooks: { Stop: grouped(2) } });
  expect(project.json(DEVIN)).toEqual({ Stop: grouped(2) });
  expect(project.json(GEMINI)).toMatchObject({ hooks: { AfterAgent: grouped(1500) } });
  expect(project.json(CURSOR)).toEqual({
    version: 1,
    hooks: { stop: [{ command: ours, timeout: 2 }] },
  });
  expect(project.json(COPILOT)).toEqual({
    version: 1,
    hooks: { agentStop: [{ type: 'command', bash: ours, timeoutSec: 2 }] },
  });
  expect(project.json(VSCODE)).toEqual({
    hooks: { Stop: [{ type: 'command', command: ours, timeout: 2 }] },
  });
  expect(project.check('--strict')).toMatchObject({ exit: 0, findings: [], changes: [] });
});

test('a policy that is checked out with CRLF gives the same hooks', () => {
  const text = `harnesses = ["claude"]
[[hooks]]
event = "stop"
command = '''one &&\ntwo'''
[[hooks]]
harness = "claude"
native.Stop = [{ hooks = [{ type = "command", command = '''three &&\nfour''' }] }]
`;
  const project = repository({ 'checkrein.toml': text });
  project.sync();
  project.write('checkrein.toml', text.replaceAll('\n', '\r\n'));
  expect(project.check()).toMatchObject({ findings: [], changes: [] });
});

test("VS Code's file is no sign that Copilot CLI is in use", () => {
  expect(synced(['vscode'], [before('true')]).check().findings).toEqual([]);
});

test("taking the hooks away leaves the team's files as they were, also after losing the lock", () => {
  const files = {
    [CLAUDE]: { hooks: { PreToolUse: [group('sh theirs.sh', { matcher: 'Bash' })] } },
    [CODEX]: { hooks: { PreToolUse: [group('sh theirs.sh')] } },
  };
  const project = repository({ 'checkrein.toml': policy(ALL, [before('make lint')]), ...files });
  const original = project.snapshot();
  project.sync();
  project.run('remove');
  expect(project.snapshot()).toEqual(original);

  project.sync();
  project.remove('checkrein.lock');
  project.sync();
  project.write('checkrein.toml', policy(ALL, []));
  expect(project.findings('file-drifted')).toHaveLength(ALL.length);
  project.sync();
  expect(Object.values(project.snapshot()).join()).not.toContain('make lint');
  expect(project.read(CLAUDE)).toBe(original[CLAUDE]);
});

describe('an entry that has drifted', () => {
  test.each([
    [
      'a changed command',
      (list) => (list[0].hooks[0].command = list[0].hooks[0].command.replace('lint', 'x')),
    ],
    ['a narrowing matcher', (list) => (list[0].matcher = 'Read')],
    ['no entry', (list) => list.pop()],
    ['a second copy', (list) => list.push(list[0])],
  ])('%s is reported, and repaired to one copy', (_, change) => {
    const project = synced(['claude'], [before('make lint', { id: 'lint' })]);
    const intact = project.json(CLAUDE);
    edit(project, CLAUDE, ({ hooks }) => change(hooks.PreToolUse));

    expect(project.check()).toMatchObject({
      exit: 1,
      findings: [{ check: 'file-drifted', harness: 'claude', hook: 'lint', file: CLAUDE }],
    });
    project.sync();
    expect(project.json(CLAUDE)).toEqual(intact);
  });

  test('a handler that the team adds to our group is no drift, and outlives ours', () => {
    const project = synced(['claude'], [before('make lint', { id: 'lint' })]);
    const theirs = group('make theirs');
    edit(project, CLAUDE, ({ hooks }) => hooks.PreToolUse[0].hooks.push(...theirs.hooks));
    expect(project.check()).toMatchObject({ findings: [], changes: [] });

    project.write('checkrein.toml', policy(['claude'], [before('make test', { id: 'lint' })]));
    project.sync();
    expect(project.json(CLAUDE).hooks.PreToolUse).toEqual([
      theirs,
      group(expect.stringContaining('make test')),
    ]);
  });
});

test('in Codex, no change to our hooks moves or changes any other', () => {
  const [first, last] = [group('make first'), group('make last')];
  const files = { [CODEX]: { hooks: { PreToolUse: [first] } } };
  const project = synced(['codex'], [before('one'), before('two')], files, { guard: true });
  edit(project, CODEX, ({ hooks }) => hooks.PreToolUse.push(last));
  const [, , two, guard] = project.json(CODEX).hooks.PreToolUse;
  const after = (hooks, more = { guard: true }) => {
    project.write('checkrein.toml', policy(['codex'], hooks, more));
    project.sync();
    expect(project.check()).toMatchObject({ findings: [], changes: [] });
    return project.json(CODEX).hooks.PreToolUse;
  };
  const vacant = expect.objectContaining({ hooks: [] });
  const running = (command) => group(expect.stringContaining(`'${command}'`));

  expect(after([before('two')])).toEqual([first, vacant, two, guard, last]);
  expect(after([before('three'), before('four'), before('two')])).toEqual([
    first,
    running('three'),
    two,
    guard,
    last,
    running('four'),
  ]);
  expect(after([], {})).toEqual([first, vacant, vacant, vacant, last]);
});

describe('an event that a harness lacks', () => {
  test('is refused with the events that it has, until it is accepted', () => {
    const hook = { event: 'after_save', command: 'make fmt', id: 'fmt' };
    const project = repository({ 'checkrein.toml': policy(['claude', 'cursor', 'zed'], [hook]) });

    expect(project.run('sync').status).toBe(1);
    expect(project.exists(CURSOR)).toBe(false);
    expect(project.findings('hook-unsupported')).toMatchObject([
      { harness: 'claude', hook: 'fmt', message: expect.stringMatching(/`session_start`.*`stop`/) },
      { harness: 'zed', hook: 'fmt', file: 'checkrein.toml' },
    ]);

    project.sync('--accept-unenforced');
    expect(Object.keys(project.json(CURSOR).hooks)).toEqual(['afterFileEdit']);
    expect([project.check().exit, project.check('--strict').exit]).toEqual([0, 1]);
  });

  test('is every event, for Copilot CLI below the git root', () => {
    const outer = repository({ 'app/checkrein.toml': policy(['copilot'], [before('true')]) });
    expect(folder({}, outer.at('app')).findings('hook-unsupported')).toMatchObject([
      { message: expect.stringContaining('root of the git repository') },
    ]);
  });
});

describe('a native fragment', () => {
  const notes = group('sh notes.sh', { matcher: 'auto' });

  test('is merged as it is, and recognised after an edit', () => {
    const theirs = group('sh notes.sh', { matcher: 'manual' });
    const files = { [CLAUDE]: { hooks: { PreCompact: [theirs] } } };
    const project = synced(
      ['claude', 'codex'],
      [{ harness: 'claude', native: { PreCompact: [notes] } }],
      files,
    );
    expect(project.json(CLAUDE).hooks.PreCompact).toEqual([theirs, notes]);
    expect(project.exists(CODEX)).toBe(false);

    edit(project, CLAUDE, ({ hooks }) => (hooks.PreCompact[1].hooks[0].timeout = 1));
    expect(project.findings('file-drifted')).toHaveLength(1);
    project.sync();
    expect(project.json(CLAUDE).hooks.PreCompact).toEqual([theirs, notes]);
  });

  test.each([
    ['gemini', { PreToolUse: [notes] }, 'Write `BeforeTool`'],
    ['claude', { SesionStart: [notes] }, 'Write `SessionStart`'],
    ['claude', { PreToolUse: [{ command: 'sh x.sh' }] }, 'ignores the whole file'],
    ['cursor', { stop: [notes] }, 'flat'],
    ['opencode', { stop: [notes] }, 'plugins'],
  ])('is refused when %s would not run %j', (harness, native, words) => {
    const project = repository({ 'checkrein.toml': policy([harness], [{ harness, native }]) });
    const [{ message, repair }] = project.findings('hook-unsupported');
    expect(`${message} ${repair}`).toContain(words);
  });

  test('cannot hold what JSON cannot', () => {
    const native = { Stop: [{ ...notes, since: new Date(0) }] };
    const project = repository({
      'checkrein.toml': policy(['claude'], [{ harness: 'claude', native }]),
    });
    expect(project.check()).toMatchObject({ exit: 2, findings: [{ check: 'policy-invalid' }] });
  });
});
