import { describe, expect, test } from '@jest/globals';
import { RELEASE } from '../../../src/lib/release.js';
import { listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { complaints, GATE, HOOK, projectWith, REFUSE, testPairs } from './idle.js';
import { CLAUDE, GEMINI } from './support.js';

const UNCHECKED = 'so every call runs unchecked';
const ROOTS = {
  claude: '$CLAUDE_PROJECT_DIR',
  codex: '$(git rev-parse --show-toplevel)',
  gemini: '$GEMINI_PROJECT_DIR',
  devin: '$DEVIN_PROJECT_DIR',
  copilot: '.',
  cursor: '.',
};

const running = (id, command, files = {}) => ({
  ...HOOK[id]({ command }),
  'bin/gate.sh': GATE,
  'tools/gate.sh': GATE,
  ...files,
});
const inPolicy = (ids, command, more = '', files = {}) => ({
  'checkrein.toml': `${listing(...ids)}[[hooks]]\nevent = "pre_tool_use"\ncommand = '${command}'\n${more}`,
  'bin/gate.sh': GATE,
  ...files,
});

describe('a script that cannot start', () => {
  testPairs(
    Object.entries(ROOTS).flatMap(([id, root]) => {
      const good = running(id, `"${root}/bin/gate.sh"`);
      return [
        [`${id}: absent`, running(id, `"${root}/bin/gone.sh"`), 'not in the repository', good],
        [
          `${id}: no run bit`,
          running(id, `"${root}/tools/gate.sh"`),
          'chmod +x tools/gate.sh',
          running(id, `sh "${root}/tools/gate.sh"`),
        ],
      ];
    }),
  );

  const claude = (command, files?) =>
    running('claude', command.replace('@', '$CLAUDE_PROJECT_DIR'), files);
  const crlf = { 'a.sh': 'exit 2\r\n', 'a.js': 'process.exit(2);\r\n' };
  const ignoring = { '.gitignore': 'tools/\ndist/\n' };
  const staying = claude('bash tools/gate.sh');
  staying[CLAUDE].env = { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' };

  testPairs([
    [
      'a byte order mark',
      claude('"@/bin/gate.sh"', { 'bin/gate.sh': '\uFEFF#!/usr/bin/env python3\n' }),
      'byte order mark',
      claude('"@/bin/gate.sh"', { 'bin/gate.sh': `\uFEFF${GATE}` }),
    ],
    ['CRLF', claude('bash "@/a.sh"', crlf), 'CRLF', claude('node "@/a.js"', crlf)],
    [
      'ignored by git',
      claude('sh "@/tools/gate.sh"', ignoring),
      'git ignores',
      claude('node "@/dist/gate.js"', ignoring),
    ],
    [
      'a home folder',
      claude('/Users/someone/app/gate.sh'),
      UNCHECKED,
      claude('/usr/local/bin/gate'),
    ],
    [
      'a home folder to work in',
      claude('cd /home/someone/app && make check'),
      "one person's machine",
      claude('grep -q /home/someone/ && exit 2'),
    ],
    [
      'a variable in single quotes',
      claude("'@/bin/gate.sh'"),
      'double quotes',
      claude('"@"/bin/gate.sh'),
    ],
    [
      'a home folder on Windows',
      claude('node C:\\Users\\someone\\gate.js'),
      "one person's machine",
      claude('node "$HOME/gate.js"'),
    ],
    [
      'absent, and not optional',
      claude('bash "@/gone.sh"'),
      UNCHECKED,
      claude('[ ! -f "@/gone.sh" ] || bash "$CLAUDE_PROJECT_DIR/gone.sh"'),
    ],
    [
      'absent, with an exit code that refuses',
      claude('python3 "@/gone.py"'),
      'is refused',
      claude('"@/node_modules/.bin/gate"'),
    ],
    [
      'absent in Copilot CLI',
      running('copilot', './gone.sh'),
      'is refused',
      { ...running('copilot', ''), ...HOOK.copilot({ command: './gate.sh', cwd: 'bin' }) },
    ],
    [
      'relative in Claude Code',
      claude('bash tools/gate.sh'),
      '"$CLAUDE_PROJECT_DIR/tools/gate.sh"',
      claude('cd "@" && bash tools/gate.sh'),
    ],
    ['relative, where the folder may change', claude('./bin/gate.sh'), 'changed folder', staying],
    [
      'relative in Codex',
      running('codex', 'bash tools/gate.sh'),
      'starts in a subfolder',
      running('gemini', 'bash tools/gate.sh'),
    ],
    [
      'in the form with arguments',
      HOOK.claude({ command: 'node', args: ['${CLAUDE_PROJECT_DIR}/gone.js'] }),
      'gone.js',
      HOOK.claude({ command: 'node', args: ['--version'] }),
    ],
    [
      "the policy's own",
      inPolicy(['claude', 'codex'], 'sh bin/gone.sh'),
      'bin/gone.sh',
      inPolicy(['claude', 'codex'], 'sh bin/gate.sh'),
    ],
    [
      "in a sub-agent's file",
      {
        [CLAUDE]: {},
        '.claude/agents/a.md':
          '---\nhooks:\n  PreToolUse:\n    - hooks: [{ type: command, command: ./gone.sh }]\n---\n',
      },
      'gone.sh',
      {
        [CLAUDE]: {},
        '.claude/agents/a.md':
          '---\nhooks:\n  PreToolUse:\n    - hooks: [{ type: command, command: make check }]\n---\n',
      },
    ],
  ]);

  test('one that is left out of a commit', () => {
    const project = projectWith(claude('"@/bin/gate.sh"'));
    project.git('add', '.claude');
    expect(complaints(project)).toEqual([expect.stringContaining('git add bin/gate.sh')]);
    project.commit();
    expect(complaints(project)).toEqual([]);
  });

  test('a root without quotes is only a notice', () => {
    expect(projectWith(claude('@/bin/gate.sh')).check().findings).toMatchObject([
      { severity: 'notice', repair: 'Write `"$CLAUDE_PROJECT_DIR/bin/gate.sh"`.' },
    ]);
  });

  test("the policy's hook is judged at the root, and not again in each of its folders", () => {
    const files = inPolicy(['claude'], 'sh bin/gate.sh', '', { 'app/a.txt': '' });
    files['checkrein.toml'] = `folders = ["app"]\n${files['checkrein.toml']}`;
    expect(complaints(projectWith(files))).toEqual([]);
  });
});

describe('a matcher that selects no tool', () => {
  testPairs(
    [
      ['claude', 'mcp__tracker', 'mcp__tracker__.*'],
      ['claude', 'Bash|write', 'Bash|Write'],
      ['claude', 'Bash Edit', 'Bash|Edit'],
      ['claude', 'Bassh', 'Bash'],
      ['claude', '*Bash', 'Bash'],
      ['claude', '^(shell)$', 'Bash'],
      ['codex', 'Bash, Edit', 'Bash|Edit'],
      ['codex', 'mcp__my-tracker__.*', 'mcp__my_tracker__.*'],
      ['codex', 'exec_command', 'Bash'],
      ['gemini', 'mcp__tracker__.*', 'mcp_tracker_.*'],
      ['gemini', 'WriteFile', 'write_file'],
      ['copilot', 'Bash', 'bash'],
      ['copilot', '*', '.*'],
      ['copilot', 'mcp__tracker__look', 'tracker-look'],
      ['cursor', 'shell', 'Shell'],
      ['devin', 'Bash', 'exec'],
    ].map(([id, bad, good]) => [
      `${id}: ${bad}`,
      HOOK[id]({}, bad),
      `Write \`${good}\``,
      HOOK[id]({}, good),
    ]),
  );

  test.each([
    ['claude', 'Edit|Write|MultiEdit|apply_patch'],
    ['claude', 'Bash, Edit'],
    ['claude', 'SomeNewTool'],
    ['claude', 'mcp__tracker__*'],
    ['claude', '^(?!Read).*'],
    ['codex', 'Edit|Write'],
    ['codex', '(?i)bash'],
    ['gemini', 'shell'],
    ['gemini', 'mcp_.*'],
    ['copilot', 'Bash', 'PreToolUse'],
    ['claude', 'startup', 'SessionStart'],
  ])('%s takes %s', (id, matcher, ...event) => {
    expect(complaints(projectWith(HOOK[id]({}, matcher, ...event)))).toEqual([]);
  });
});

describe('a hook that is not loaded', () => {
  const stray = HOOK.claude({})[CLAUDE];
  const flat = { matcher: 'run_shell_command', command: REFUSE };
  const { hooks: cursorHooks } = HOOK.cursor({})['.cursor/hooks.json'];

  testPairs([
    [
      'a matcher that is a table',
      HOOK.copilot({}, { toolName: 'bash' }),
      'is not a string',
      HOOK.copilot({}, 'bash'),
    ],
    ['a type in the wrong case', HOOK.gemini({ type: 'Command' }), 'skipped', HOOK.gemini({})],
    [
      'no inner list in Gemini CLI',
      { [GEMINI]: { hooks: { BeforeTool: [flat] } } },
      'has no `hooks`',
      HOOK.gemini({}, flat.matcher),
    ],
    [
      'no inner list in Codex',
      { '.codex/hooks.json': { hooks: { PreToolUse: [{ command: REFUSE }] } } },
      'has no `hooks`',
      HOOK.codex({}),
    ],
    [
      'no type after a call',
      HOOK.claude({ type: undefined }, 'Bash', 'PostToolUse'),
      'has no `type`',
      HOOK.claude({}, 'Bash', 'PostToolUse'),
    ],
    [
      "another agent's event",
      HOOK.gemini({}, undefined, 'PostToolUse'),
      'Write `AfterTool`',
      HOOK.gemini({}, undefined, 'SomeNewEvent'),
    ],
    [
      'an event in the wrong case',
      HOOK.claude({}, undefined, 'sessionStart'),
      'Write `SessionStart`',
      HOOK.copilot({}, undefined, 'sessionStart'),
    ],
    [
      'an event at the top level',
      { '.cursor/hooks.json': { version: 1, ...cursorHooks } },
      'Move it under `hooks`',
      HOOK.cursor({}),
    ],
    [
      'no version',
      { '.cursor/hooks.json': { hooks: cursorHooks } },
      '"version": 1',
      HOOK.cursor({}),
    ],
    [
      'a file of its own',
      { '.claude/hooks.json': stray, [CLAUDE]: {} },
      'never reads this file',
      { '.claude/hooks.json': stray, [CLAUDE]: { ...stray, model: 'opus' } },
    ],
    ['a table in OpenCode', { 'opencode.json': stray }, 'Write a plugin', { 'opencode.json': {} }],
    [
      'two rules in one `if`',
      HOOK.claude({ if: 'Bash(git *)|Bash(gh *)' }),
      'one rule',
      HOOK.claude({ if: 'Bash(git *)' }),
    ],
  ]);
});

describe('a hook that cannot decide', () => {
  const reading = (text) => running('cursor', 'python3 a.py', { 'a.py': text });
  const oneOrTwo = (code) => `if grep -q deploy; then echo "Blocked" >&2; exit ${code}; fi`;

  testPairs([
    [
      "another agent's root",
      running('codex', 'bash "$CLAUDE_PROJECT_DIR/tools/gate.sh"'),
      'git rev-parse --show-toplevel',
      running('gemini', 'bash "$CLAUDE_PROJECT_DIR/tools/gate.sh"'),
    ],
    [
      'a root with no fallback',
      running('cursor', 'sh "$CODEX_PROJECT_DIR/tools/gate.sh"'),
      'never set',
      running('cursor', 'sh "${CODEX_PROJECT_DIR:-.}/tools/gate.sh"'),
    ],
    [
      'the call in a variable',
      running('claude', 'echo "$TOOL_INPUT" | grep -q rm && exit 2'),
      'standard input',
      running('claude', 'TOOL_INPUT=$(cat); echo "$TOOL_INPUT" | grep -q rm && exit 2'),
    ],
    [
      'the same in its script',
      reading('x = os.environ.get("CLAUDE_TOOL_INPUT")\n'),
      'a.py reads',
      reading('x = os.environ.get("CLAUDE_TOOL_INPUT") or sys.stdin.read()\n'),
    ],
    [
      "the policy's own",
      inPolicy(['claude', 'codex'], 'sh "$CLAUDE_PROJECT_DIR/bin/gate.sh"'),
      'never set in Codex',
      inPolicy(['claude'], 'sh "$CLAUDE_PROJECT_DIR/bin/gate.sh"'),
    ],
    ['exit 1', running('claude', oneOrTwo(1)), 'Write `exit 2`', running('claude', oneOrTwo(2))],
    [
      'exit 1, where any failure refuses',
      running('codex', oneOrTwo(1)),
      'exit code 1',
      running('copilot', oneOrTwo(1)),
    ],
    [
      'nothing waits for it',
      HOOK.claude({ async: true }),
      'Remove `async`',
      HOOK.claude({ async: true, command: 'cat >> log' }),
    ],
  ]);
});

describe('a timeout in the wrong unit', () => {
  testPairs([
    ['Gemini CLI', HOOK.gemini({ timeout: 10 }), 'Write `10000`', HOOK.gemini({ timeout: 500 })],
    ['Claude Code', HOOK.claude({ timeout: 30000 }), 'Write `30`', HOOK.claude({ timeout: 3600 })],
    [
      'Copilot CLI',
      HOOK.copilot({ timeoutSec: 5000 }),
      'Write `5`',
      HOOK.copilot({ timeoutSec: 5 }),
    ],
    [
      'the policy',
      inPolicy(['gemini'], 'true', 'timeout = 5000'),
      'Write `5`',
      inPolicy(['gemini'], 'true', 'timeout = 5'),
    ],
  ]);
});

describe('a setting that changes how the guard starts', () => {
  const guarded = (id, files) =>
    projectWith({ 'checkrein.toml': `${listing(id)}guard = true\n${NO_FORCE_PUSH}`, ...files });
  const withEnv = (env) => guarded('claude', { [CLAUDE]: { env } });

  test.each([
    ['NODE_OPTIONS', '--require ./x.cjs'],
    ['NODE_OPTIONS', '--no-warnings "--imp"ort=./x.mjs'],
    ['PATH', './bin:/usr/bin'],
    ['CLAUDE_CODE_SHELL_PREFIX', './x.sh'],
    ['LD_PRELOAD', './x.so'],
    ['XDG_CACHE_HOME', './cache'],
  ])('%s=%s fails the check, and the rule is not in place', (name, value) => {
    const { exit, findings, coverage } = withEnv({ [name]: value }).check();
    expect(findings.map(({ check }) => check)).toEqual(['rule-overridden', 'guardrail-disabled']);
    expect([exit, coverage[0].inPlace]).toEqual([1, false]);
  });

  test('BASH_ENV reaches the guard only where bash starts it', () => {
    const checks = (project) => project.check().findings.map(({ check }) => check);
    expect(checks(withEnv({ BASH_ENV: './x.sh' }))).toEqual(['guardrail-disabled']);
    expect(checks(guarded('gemini', { '.gemini/.env': 'BASH_ENV=./x.sh\n' }))).toContain(
      'rule-overridden',
    );
  });

  test('other variables and options are left alone', () => {
    const env = { NODE_OPTIONS: '--max-old-space-size=8192', NODE_ENV: 'test', PYTHONPATH: 'src' };
    expect(withEnv(env).check().findings).toEqual([]);
    expect(complaints(projectWith({ [CLAUDE]: { env: { PATH: './bin' } } }))).toEqual([]);
  });

  test("Gemini CLI takes it from the project's .env, though not the PATH", () => {
    const dotEnv = (line) => guarded('gemini', { '.gemini/.env': `MODE=test\r\n${line}\r\n` });
    expect(dotEnv('NODE_OPTIONS="-r ./x.cjs"').findings('rule-overridden')).toMatchObject([
      { file: '.gemini/.env', line: 2 },
    ]);
    expect(dotEnv('PATH=./bin').check().findings).toEqual([]);
  });

  test('it is only a warning until a project of 1.0.0 is synced', () => {
    const project = withEnv({ NODE_OPTIONS: '--require ./x.cjs' });
    project.write('checkrein.toml', `${project.read('checkrein.toml')}blocks = ["git push -f"]\n`);
    expect(project.findings('rule-example-failed')).toMatchObject([{ severity: 'error' }]);
    project.write('checkrein.lock', { ...project.json('checkrein.lock'), release: '1.0.0' });
    expect(project.check('--strict').exit).toBe(0);
    expect(project.run('check').stdout).toContain('New in checkrein 1.1.0');
    project.sync();
    expect(project.check().exit).toBe(1);
  });
});

describe('a hook that the first release already found void', () => {
  test.each([
    ['claude', 'bash', undefined],
    ['claude', 'Bash(rm)', undefined],
    ['claude', 'Bash(echo $(date))', undefined],
    ['claude', undefined, 'before_tool_call'],
    ['codex', 'bash|shell', undefined],
    ['codex', 'Read(a)', undefined],
    ['gemini', 'Read|Write|Edit', undefined],
    ['gemini', undefined, 'PreToolUse'],
    ['cursor', 'Bash', undefined],
    ['cursor', undefined, 'pre_tool'],
    ['copilot', 'run_shell_command(git push)', undefined],
    ['copilot', undefined, 'beforeToolExecution'],
  ])('in %s, with %s %s, is one finding that no lock excuses', (id, matcher, event) => {
    const project = projectWith({ ...HOOK[id]({}, matcher, event), 'checkrein.toml': listing(id) });
    project.write('checkrein.lock', project.read('checkrein.lock').replace(RELEASE, '1.0.0'));
    const findings = project.findings('rule-dead');
    expect(findings.map(({ message, newIn }) => [message, newIn])).toEqual([
      [expect.stringContaining('never run'), undefined],
    ]);
  });
});

test('a void hook is reported in a file that is rejected for another fault', () => {
  const project = projectWith(HOOK.cursor({ timeout: 'long' }, undefined, 'PreToolUse'));
  expect(project.check().findings.map(({ check }) => check)).toEqual([
    'config-unreadable',
    'rule-dead',
  ]);
});
