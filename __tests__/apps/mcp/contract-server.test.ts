import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { isRunning, pidsIn, SECRET, until } from '../../support/mcp.js';
import { CLI, ENVIRONMENT, repository, ROOT } from '../../support/repository.js';

const TASK = fs.readFileSync(path.join(ROOT, 'fixtures/mcp/task.mjs'), 'utf8');
const task = (...words) => ['node', 'task.mjs', ...words];
const clients = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

function projectWith(settings, files = {}) {
  const policy = `harnesses = ["claude"]
[contracts.migrate]
secrets = ["DB_PASSWORD"]
${settings}

[contracts.other]
commands = [["node", "task.mjs", "other"]]
`;
  return repository({ 'checkrein.toml': policy, 'task.mjs': TASK, ...files });
}

const anyTask = (settings = '', files = {}) =>
  projectWith(`commands = [["node", "task.mjs"]]\nextra_args = true\n${settings}`, files);

async function connect(project, env = { DB_PASSWORD: SECRET }, launch = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', 'serve', '--contract', 'migrate'],
    cwd: project.root,
    ...launch,
    env: { ...ENVIRONMENT, ...env },
  });
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  await client.connect(transport);

  const call = async (name, given, options) => {
    const { content, isError } = await client.callTool(
      { name, arguments: given },
      undefined,
      options,
    );
    return { text: content[0].text, isError };
  };
  const run = (command, options) => call('run_contract_command', { command }, options);
  return { client, transport, call, run };
}

const auditOf = (project) =>
  project
    .read('.checkrein/audit/migrate.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('it has exactly three tools, and neither a preview nor the status runs anything', async () => {
  const project = anyTask();
  const { client, call } = await connect(project);

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'show_exec_plan',
    'run_contract_command',
    'contract_status',
  ]);

  const plan = await call('show_exec_plan', { command: task('env') });
  expect(JSON.parse(plan.text)).toMatchObject({
    command: task('env'),
    directory: project.root,
    secrets: ['DB_PASSWORD'],
    wouldRun: true,
  });
  const status = await call('contract_status', {});
  expect(JSON.parse(status.text)).toMatchObject({
    secrets: { declared: 1, available: 1, missing: 0 },
    runs: 0,
  });
  expect(plan.text + status.text).not.toContain(SECRET);
  expect(project.exists('ran.json')).toBe(false);
});

test('a command gets its secrets, its words as they are, and nothing else', async () => {
  const project = anyTask();
  const { run } = await connect(project, { DB_PASSWORD: SECRET, OTHER_TOKEN: 'unrelated' });

  const words = ['env', '$DB_PASSWORD; touch x', '', '*'];
  expect(await run(task(...words))).toEqual({
    text: 'The command exited with code 0.',
    isError: false,
  });
  const { env, args } = project.json('ran.json');
  expect(args).toEqual(words);
  expect(env).toMatchObject({ DB_PASSWORD: SECRET, HOME: ENVIRONMENT.HOME });
  expect(env).not.toHaveProperty('OTHER_TOKEN');
});

test('whatever is not exactly a command of this contract is refused and logged', async () => {
  const project = projectWith('commands = [["node", "task.mjs", "env"]]');
  const { call } = await connect(project);
  const requests = [
    ['not-in-contract', { command: task('env', SECRET) }],
    ['not-in-contract', { command: task() }],
    ['not-in-contract', { command: task('other') }],
    ['not-in-contract', { command: ['./node', 'task.mjs', 'env'] }],
    ['not-in-contract', { command: ['node task.mjs env'] }],
    ['not-in-contract', { command: [] }],
    ['malformed-command', { command: 'node task.mjs env' }],
    ['malformed-command', { command: task(1) }],
    ['malformed-command', { command: task('env\0') }],
    ['malformed-command', {}],
    ['unknown-argument', { command: task('env'), contract: 'other' }],
    ['unknown-argument', { command: task('env'), cwd: '..' }],
  ];

  for (const tool of ['show_exec_plan', 'run_contract_command']) {
    for (const [, given] of requests) {
      expect(await call(tool, given)).toEqual({
        text: expect.stringMatching(/^Refused/),
        isError: true,
      });
    }
  }
  expect((await call('reveal', {})).isError).toBe(true);

  const reasons = requests.map(([reason]) => reason);
  expect(auditOf(project).map(({ reason }) => reason)).toEqual([
    ...reasons,
    ...reasons,
    'unknown-tool',
  ]);
  expect(auditOf(project)[0].command).toEqual(task('env', '[redacted]'));
  expect(project.exists('ran.json')).toBe(false);
});

test('output is redacted in every spelling, and a failure is an error', async () => {
  const project = anyTask();
  const { run } = await connect(project);
  const lines = '[redacted]\n'.repeat(4);

  expect(await run(task('leak'))).toEqual({
    text: `The command exited with code 7.\n\nstdout:\n${lines}\n\nstderr:\n[redacted]`,
    isError: true,
  });
  expect(auditOf(project)).toMatchObject([
    { event: 'started', contract: 'migrate', command: task('leak'), secrets: ['DB_PASSWORD'] },
    { event: 'ended', outcome: 'failed', exitCode: 7 },
  ]);
  expect(project.git('status', '--porcelain')).not.toContain('.checkrein');
});

test('long output keeps its two ends, and no cut leaves part of a secret', async () => {
  const { run } = await connect(anyTask());
  const { text } = await run(task('flood'));

  expect(text.length).toBeLessThan(17_000);
  expect(text).toMatch(/first[^]*characters truncated[^]*last$/);
  expect(text).not.toMatch(/plum|walk|42\b(?! char)/);
});

test('a program that is missing is an error, and the server carries on', async () => {
  const { run } = await connect(projectWith('commands = [["no-such-program"], ["node", "-v"]]'));
  expect((await run(['no-such-program'])).text).toContain('the program was not found');
  expect((await run(['node', '-v'])).isError).toBe(false);
});

test('nothing runs unless it can be logged', async () => {
  const project = anyTask('', { '.checkrein/audit': 'a file' });
  const { run } = await connect(project);
  expect((await run(task('env'))).text).toMatch(/audit log .* cannot be written/);
  expect(project.exists('ran.json')).toBe(false);
});

describe('secrets', () => {
  test.each([undefined, '', '${DB_PASSWORD}', '${env:DB_PASSWORD}'])(
    '%j is missing',
    async (value) => {
      const project = anyTask();
      const { run } = await connect(project, value === undefined ? {} : { DB_PASSWORD: value });
      expect(await run(task('env'))).toEqual({
        text: expect.stringContaining('export DB_PASSWORD'),
        isError: true,
      });
      expect(project.exists('ran.json')).toBe(false);
    },
  );

  test('the file is read for each run, as people save it, and only for the named ones', async () => {
    const project = anyTask('secrets_from = ".env"');
    const { run } = await connect(project, {});
    expect((await run(task('env'))).text).toContain('.env does not exist');

    project.write('.env', Buffer.from('\uFEFFDB_PASSWORD=x', 'utf16le'));
    expect((await run(task('env'))).text).toContain('.env is not UTF-8');

    project.write('.env', `\uFEFFexport DB_PASSWORD="${SECRET}" # local\r\nOTHER=1\r\n`);
    await run(task('env'));
    expect(project.json('ran.json').env.DB_PASSWORD).toBe(SECRET);
    expect(project.json('ran.json').env).not.toHaveProperty('OTHER');
  });

  test('a copy of the value that a harness has stripped of its `$word` does not win', async () => {
    const project = anyTask('secrets_from = ".env"', { '.env': 'DB_PASSWORD=plum$tree-42\n' });
    const { run } = await connect(project, { DB_PASSWORD: 'plum-42' });
    await run(task('env'));
    expect(project.json('ran.json').env.DB_PASSWORD).toBe('plum$tree-42');
  });

  test('the environment wins, and the value in the file is still redacted', async () => {
    const project = anyTask('secrets_from = ".env"', { '.env': 'DB_PASSWORD=from-the-file\n' });
    const { run } = await connect(project);
    expect((await run(task('print', '.env'))).text).toContain('DB_PASSWORD=[redacted]\n');
    expect(project.json('ran.json').env.DB_PASSWORD).toBe(SECRET);
  });
});

describe('the whole process tree ends', () => {
  test('on a timeout', async () => {
    const project = anyTask('timeout = 5');
    const { run } = await connect(project);
    expect((await run(task('hang'))).text).toMatch(/timed out after 5 s[^]*waiting/);
    expect((await pidsIn(project, 'pids')).filter(isRunning)).toEqual([]);
  });

  test.each([
    ['a cancel', (_server, cancel) => cancel.abort()],
    ['a hang-up', ({ client }) => client.close()],
    ['a signal to the server', ({ transport }) => process.kill(transport.pid, 'SIGTERM')],
  ])('on %s', async (_name, interrupt) => {
    const project = anyTask();
    const server = await connect(project);
    const cancel = new AbortController();
    const outcome = server.run(task('hang'), { signal: cancel.signal }).catch(() => 'interrupted');

    const pids = await pidsIn(project, 'pids');
    expect(pids.filter(isRunning)).toHaveLength(3);
    await interrupt(server, cancel);
    expect(await outcome).toBe('interrupted');
    await until(() => !pids.some(isRunning));
  });
});

test('the registered entry starts the vendored server, from any folder of the project', async () => {
  const project = anyTask('', { 'packages/app/index.js': '' });
  project.sync();
  const { command, args } = project.json('.mcp.json').mcpServers['checkrein-migrate'];

  for (const cwd of [project.root, project.at('packages/app')]) {
    const { run } = await connect(project, undefined, { command, args, cwd });
    expect((await run(task('leak'))).text).toContain('stdout:\n[redacted]\n');
    expect((await run(['node', '-v'])).text).toMatch(/^Refused/);
  }
});

test.each([
  [[], '--contract'],
  [['--contract', 'absent'], 'migrate and other'],
])('mcp serve %j cannot run, and says why', (flags, hint) => {
  const { status, stdout, stderr } = anyTask().run('mcp', 'serve', ...flags);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(hint);
});
