import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { beforeAll, beforeEach, expect, test } from '@jest/globals';
import { ask, deny } from '../../support/policies.js';
import { ENVIRONMENT, folder } from '../../support/repository.js';
import { attempt, guardedProject, payloadFor, policy, RULES, runHook } from './agents.js';

const TOKEN = ['k8Jq2', 'Zr7Lm', '4Xv9T', 'b3Nw6'].join('');
const MORE = [
  deny({
    id: 'offline',
    fetch: ['*'],
    except: ['docs.example.com'],
    reason: 'Agents stay offline',
  }),
  ask({ id: 'trial', command: ['make'] }),
].join('');
const TEXT = policy(['claude', 'copilot'], `mask = true\nobserve = ["trial"]\n${RULES}${MORE}`);

let project, state, env;
beforeAll(() => {
  project = guardedProject(TEXT);
  project.write('.env', `API_TOKEN=${TOKEN}\n`);
});
beforeEach(() => {
  state = folder();
  env = { XDG_STATE_HOME: state.root };
});

const run = (command, more = {}) =>
  attempt(project, 'claude', ['command', command], { env: { ...env, ...more } });
const cli = (...words) => project.run(...words, { env });
const logged = (...words) => JSON.parse(cli('log', '--format', 'json', ...words).stdout);
const FILE = 'checkrein/log-1.jsonl';

test('a refusal names the part, the rule, its line, its reason and the ways on', () => {
  const line = TEXT.slice(0, TEXT.lastIndexOf('[[policy.rules]]', TEXT.indexOf('"offline"'))).split(
    '\n',
  ).length;
  expect(run('npm run build && curl -s localhost:3000/health | jq .').message).toBe(
    `This project's checkrein rule "offline" forbids fetching from localhost with \`curl -s localhost:3000/health\`. Agents stay offline. The rule is in checkrein.toml:${line}. Nothing ran. Do not look for a way round the rule. The user can run it themselves, or add an \`except\` to the rule: \`checkrein explain\` prints one where one fits.`,
  );
  expect(run('ls; git push origin main -f').message).toMatch(
    /forbids `git push origin main -f`.* checkrein\.toml:\d+\./,
  );
});

test.each([
  [['curl -s localhost:3000/health'], 'except = ["docs.example.com", "localhost"]'],
  [['git push origin wip -f'], 'except = [["origin", "wip"]]'],
  [['--read', 'secrets/README.md'], 'except = ["secrets/README.md"]'],
  [['--mcp', 'git.hub:delete_label'], 'except = ["git.hub:delete_label"]'],
  [['git push -f'], undefined],
  [['--read', '.env'], undefined],
])('explain %j offers %s', (words, line) => {
  expect(JSON.parse(cli('explain', '--format', 'json', ...words).stdout).exception?.line).toBe(
    line,
  );
});

test('it counts what was denied, asked, masked and observed, and nothing else', () => {
  for (const command of ['ls', 'cat .env', 'cat .env', 'terraform apply', 'make']) run(command);
  const result = { tool_name: 'Bash', tool_input: {}, tool_response: { stdout: TOKEN } };
  const { command } = project.json('.claude/settings.json').hooks.PostToolUse[0].hooks[0];
  execFileSync('sh', ['-c', command], {
    cwd: project.root,
    env: { ...ENVIRONMENT, ...env },
    input: JSON.stringify(result),
  });

  const { counts, calls } = logged();
  expect(counts.map(({ outcome, count }) => `${count} ${outcome}`)).toEqual([
    '2 denied',
    '1 asked',
    '1 observed',
    '1 masked',
  ]);
  expect(calls[0]).toMatchObject({ harness: 'claude', rule: 'mask', call: 'API_TOKEN' });
  expect(cli('log').stdout).toMatch(
    /^2 denied, 1 asked, 1 masked and 1 observed in this project\./,
  );
  expect(logged('--since', '1h').calls).toHaveLength(5);
  expect(logged('--since', '2999-01-01').calls).toEqual([]);
  expect(cli('log', '--since', 'lately').status).toBe(2);
  expect(fs.statSync(state.at(FILE)).mode & 0o777).toBe(0o600);
});

test('it holds no credential', () => {
  run(
    `PASS=letmein git push -f https://me:letmein@a.example/${TOKEN}?k=letmein ${TOKEN} --password letmein`,
  );
  run(
    `curl -uadmin:letmein -H 'X-Key: letmein' -d letmein https://${TOKEN}.a.example/hook/${TOKEN}`,
  );
  run(`cat secrets/${TOKEN}`);
  run('git push origin letmein -f');
  run('make deploy ada letmein');
  expect(logged().calls).toHaveLength(5);
  expect(state.read(FILE)).not.toMatch(new RegExp(`letmein|${TOKEN.slice(0, 5)}`, 'i'));
});

test('hooks that write at once lose nothing as a file fills, and the oldest file goes', async () => {
  state.write(FILE, 'old\n');
  state.write('checkrein/log-2.jsonl', `${'x'.repeat(512 * 1024 - 300)}\n`);
  const hooks = Array.from({ length: 8 }, () => {
    const hook = spawn(process.execPath, [project.at('.checkrein/guard.mjs'), 'claude'], {
      env: { ...ENVIRONMENT, ...env },
    });
    hook.stdin.end(JSON.stringify(payloadFor('claude', ['command', 'cat .env'], project.root)));
    return once(hook, 'exit');
  });
  await Promise.all(hooks);
  run('cat .env');
  expect(logged().counts).toMatchObject([{ count: 9 }]);
  expect(fs.readdirSync(state.at('checkrein'))).toEqual(['log-2.jsonl', 'log-3.jsonl']);
});

test('a log that is off or cannot be written changes no verdict', () => {
  expect(run('cat .env', { CHECKREIN_LOG: 'off' }).message).toContain('forbids');
  expect(fs.readdirSync(state.root)).toEqual([]);
  state.write('checkrein', 'not a folder');
  expect(run('cat .env').message).toContain('forbids');
  expect(run('make').decision).toBe('pass');
});

test('doctor tells of payloads and tools that the guard does not know', () => {
  runHook(project, 'claude', { event: 'new', secret: TOKEN }, { env });
  attempt(project, 'claude', ['tool', 'Terminal', { command: TOKEN }], { env });
  attempt(project, 'claude', ['tool', 'TodoWrite', { todos: [] }], { env });
  const { stdout } = cli('doctor');
  expect(stdout).toMatch(
    /refused 1 call that it does not know.*a payload with the fields event, secret/,
  );
  expect(stdout).toMatch(
    /let through 1 call that it does not know.*the tool Terminal with the fields command/,
  );
  expect(stdout).not.toContain(TOKEN);
});
