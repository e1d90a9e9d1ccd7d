import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { opaque } from '../../support/credentials.js';
import { deny, listing, server } from '../../support/policies.js';
import { ENVIRONMENT, folder } from '../../support/repository.js';
import { guardedProject } from './agents.js';

const TOKEN = opaque('in the file');
const OTHER = opaque('another');
const PRINTED = `401 for key ${TOKEN} on port 3000`;
const MASKED = '401 for key [hidden: API_TOKEN] on port 3000';

const POLICY =
  `${listing('claude', 'codex', 'opencode', 'gemini', 'copilot')}mask = true\nmask_except = ["PUBLIC_KEY_ID"]\n` +
  deny({ read: ['.env', '.env.*', '~/.aws/credentials'], except: ['.env.example'] }) +
  server('docs', { command: 'docs', env: { DOCS_TOKEN: '${DOCS_TOKEN}' } }) +
  '\n[contracts.migrate]\ncommands = [["true"]]\nsecrets = ["UNLOCK"]\nsecrets_from = "vault.txt"\n';

const template = guardedProject(POLICY, { 'app/.env': `PORT=3000\nAPI_TOKEN=${TOKEN}\n` });

function fresh(files = {}) {
  const project = folder(files);
  project.copy(template);
  const home = folder();
  const start = (command, payload, env, options) =>
    spawnSync('bash', ['-c', command], {
      cwd: project.root,
      input: JSON.stringify({ cwd: project.root, ...payload }),
      env: { ...ENVIRONMENT, HOME: home.root, CLAUDE_PROJECT_DIR: project.root, ...env },
      encoding: 'utf8',
      maxBuffer: Infinity,
      ...options,
    });
  const line = (file, event) => project.json(file).hooks[event][0].hooks[0].command;
  const claude = (event, payload, env) =>
    start(
      line('.claude/settings.json', event),
      { hook_event_name: event, tool_use_id: 't', ...payload },
      env,
    );

  /** What Claude Code's model gets of a command's output. */
  const shown = (stdout, command = 'npm test', env = {}) => {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_response: { stdout } };
    const answer = claude('PostToolUse', call, env).stdout;
    return answer ? JSON.parse(answer).hookSpecificOutput.updatedToolOutput.stdout : stdout;
  };
  return { ...project, home, start, line, claude, shown };
}

/** What each model gets of one output. */
const THROUGH = {
  claude: (project, text) => project.shown(text),
  codex(project, tool_response) {
    const payload = { tool_name: 'Bash', tool_response };
    const { stdout, stderr } = project.start(
      project.line('.codex/hooks.json', 'PostToolUse'),
      payload,
    );
    return stderr || (stdout ? JSON.parse(stdout).reason : tool_response);
  },
  gemini(project, text) {
    const payload = { tool_response: { llmContent: [{ text }] } };
    const { stdout, stderr } = project.start(
      project.line('.gemini/settings.json', 'AfterTool'),
      payload,
    );
    return stderr || (stdout ? JSON.parse(stdout).reason : text);
  },
  copilot(project, textResultForLlm) {
    const [{ bash }] = project.json('.github/hooks/checkrein-mask.json').hooks.postToolUse;
    const { stdout } = project.start(bash, { toolName: 'bash', toolResult: { textResultForLlm } });
    return stdout ? JSON.parse(stdout).modifiedResult.textResultForLlm : textResultForLlm;
  },
  opencode(project, text) {
    const plugin = pathToFileURL(project.at('.opencode/plugins/checkrein-mask.js')).href;
    project.write('package.json', { type: 'module' });
    project.write(
      'host.js',
      `const hooks = await (await import('${plugin}')).CheckreinMask({ directory: process.cwd() });
      const [output, state] = [{ output: process.env.TEXT }, { status: 'error', error: process.env.TEXT }];
      await hooks['tool.execute.after']({ args: {} }, output).catch((error) => (output.output = error.message));
      await hooks['experimental.chat.messages.transform']({}, { messages: [{ parts: [{ state }, {}] }] });
      process.stdout.write(output.output === state.error ? state.error : 'a result and an error differ');`,
    );
    return project.start('node host.js', {}, { TEXT: text }).stdout;
  },
};

describe.each(Object.entries(THROUGH))('in %s', (agent, through) => {
  test('a token is hidden, and a result without one is left alone', () => {
    const project = fresh();
    expect(through(project, PRINTED).split('\n').at(-1)).toBe(MASKED);
    expect(through(project, 'port 3000')).toBe('port 3000');
  });

  test('the result is withheld when the rules are damaged', () => {
    const project = fresh();
    project.write('.checkrein/rules.json', '{');
    const shown = through(project, PRINTED);
    expect([shown.includes('withheld'), shown.includes(TOKEN)]).toEqual([true, false]);
  });

  if (agent === 'claude') return;
  test('and when the guard is gone', () => {
    const project = fresh();
    project.remove('.checkrein/guard.mjs');
    const shown = through(project, PRINTED);
    expect([shown.includes('withheld'), shown.includes(TOKEN)]).toEqual([true, false]);
  });
});

describe('values come from', () => {
  const setting = `SECRET=${OTHER}\n`;

  test.each([
    ['a file at any depth', { 'a/b/c/d/.env.local': setting }, true],
    ['a file in UTF-16', { '.env': Buffer.from(`\uFEFF${setting}`, 'utf16le') }, true],
    ["a contract's file", { 'vault.txt': `UNLOCK=${OTHER}\n` }, true],
    ['no file that the rule excepts', { '.env.example': setting }, false],
    ['no file that no rule covers', { 'settings.ini': setting }, false],
    ['no dependency', { 'node_modules/pkg/.env': setting }, false],
    ['no name in mask_except', { '.env': `PUBLIC_KEY_ID=${OTHER}\n` }, false],
  ])('%s', (_name, files, isHidden) => {
    expect(fresh(files).shown(OTHER).startsWith('[hidden: ')).toBe(isHidden);
  });

  test('the home folder, and the variables of servers and contracts', () => {
    const project = fresh();
    project.home.write('.aws/credentials', `[default]\naws_secret_access_key = ${OTHER}\n`);
    const env = { DOCS_TOKEN: opaque('docs'), UNLOCK: 'open-sesame' };
    expect(project.shown(`${OTHER} ${env.DOCS_TOKEN} open-sesame`, 'env', env)).toBe(
      '[hidden: aws_secret_access_key] [hidden: DOCS_TOKEN] [hidden: UNLOCK]',
    );
  });

  test('a new file at once, where the call points, and no value is kept', () => {
    const project = fresh();
    for (let at = 0; at < 100; at++) project.write(`crowd/${at}/notes.txt`, '');
    expect(project.shown(PRINTED)).toBe(MASKED);

    project.write('crowd/99/far away/.env', setting);
    expect(project.shown(OTHER, 'cd "crowd/99/far away" && sh show.sh')).toBe('[hidden: SECRET]');
    project.write('crowd/98/deep/.env', `TOKEN=${opaque('third')}`);
    expect(project.shown(`crowd/98/deep/.env:1:${opaque('third')}`)).toMatch(/\[hidden: TOKEN\]$/);

    const kept = Object.values(project.home.snapshot()).join();
    expect(kept).toContain('app/.env');
    expect([TOKEN, OTHER].filter((value) => kept.includes(value))).toEqual([]);
  });

  test('no named pipe, which would never answer', () => {
    const project = fresh();
    project.start('mkfifo .env');
    expect(project.shown(PRINTED)).toBe(MASKED);
  });
});

test('megabytes of output come back whole', () => {
  const filler = 'a line of output\n'.repeat(200_000);
  expect(fresh().shown(filler + PRINTED) === filler + MASKED).toBe(true);
});

describe("Claude Code's failing command", () => {
  /** Runs a command as Claude Code does: after the session's lines, with its output in a file. */
  function run(command, env) {
    const project = fresh();
    project.claude('SessionStart', {}, { CLAUDE_ENV_FILE: project.at('session.sh') });
    const output = fs.openSync(project.at('output'), 'a');
    const stdio = ['ignore', output, output];
    const script = `${project.read('session.sh')}${command}`;
    const { status } = project.start(script, {}, env, { stdio, input: undefined });
    fs.closeSync(output);
    return [status, project.read('output')];
  }

  test('keeps its exit code, and is masked in place', () => {
    expect(run(`echo ${PRINTED} >&2; exit 3 # comment`)).toEqual([3, `${MASKED}\n`]);
  });

  test('in the sandbox says its exit code, and goes to the hook for calls that succeed', () => {
    expect(run('echo broke; false', { SANDBOX_RUNTIME: '1' })).toEqual([
      0,
      'broke\n\nExit code 1\n',
    ]);
  });

  test('stops the turn where a token got past that', () => {
    const project = fresh();
    const answer = (error) => project.claude('PostToolUseFailure', { error }).stdout;
    expect(JSON.parse(answer(PRINTED))).toMatchObject({ continue: false });
    expect(answer(MASKED)).toBe('');
  });
});

test.each([
  [
    'over a real value',
    'Write',
    { file_path: 'config.js', content: 'key = "[hidden: API_TOKEN]"' },
    true,
  ],
  ['into a copy', 'Bash', { command: "echo 'key=[hidden: API_TOKEN]' > copy.js" }, true],
  [
    'into a manual',
    'Write',
    { file_path: 'README.md', content: 'See [hidden: API_TOKEN].' },
    false,
  ],
  ['under another name', 'Write', { file_path: 'test.js', content: '[hidden: SAMPLE]' }, false],
  ['nowhere', 'Bash', { command: "grep '[hidden: API_TOKEN]' notes.txt 2>/dev/null" }, false],
  [
    'by an MCP tool',
    'mcp__fs__write_file',
    { path: 'config.js', content: '[hidden: API_TOKEN]' },
    true,
  ],
  ['in an issue', 'mcp__hub__create_issue', { title: 'Bug', body: '[hidden: API_TOKEN]' }, false],
])('the marker written %s', (_name, tool_name, tool_input, isRefused) => {
  const project = fresh({ 'config.js': `key = "${TOKEN}"` });
  const { stdout } = project.claude('PreToolUse', { tool_name, tool_input });
  expect(stdout.includes('in place of a credential')).toBe(isRefused);
});
