import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from '@jest/globals';
import {
  fixtureServer,
  isRunning,
  pidsIn,
  SECRET,
  SERVER,
  start,
  until,
} from '../../support/mcp.js';
import { ENVIRONMENT, repository, ROOT } from '../../support/repository.js';

const EVERYTHING = path.join(
  ROOT,
  'node_modules/@modelcontextprotocol/server-everything/dist/index.js',
);
const WITH_TOKEN = 'env = { API_TOKEN = "${MY_TOKEN}" }\n';
const cleanups = [];
afterAll(() => cleanups.forEach((cleanup) => cleanup()));

const projectWith = (...tables) =>
  repository({ 'checkrein.toml': ['harnesses = ["claude", "gemini"]', ...tables].join('\n') });

async function doctor(project, flags = [], env = {}) {
  const { status, stdout, output } = await start(
    project,
    ['mcp', 'doctor', '--format', 'json', ...flags],
    env,
  ).done;
  if (!stdout.startsWith('{')) throw new Error(output);
  const report = JSON.parse(stdout);
  const rows = Object.fromEntries(report.servers.map((server) => [server.name, server]));
  return { exit: status, output, rows, ...report };
}

async function listen(handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  return { server, port: server.address().port, url: `http://127.0.0.1:${server.address().port}` };
}

async function serveEverything(transport) {
  const { server, port, url } = await listen();
  await once(server.close(), 'close');
  const child = spawn(process.execPath, [EVERYTHING, transport], {
    env: { ...ENVIRONMENT, PORT: String(port) },
    stdio: 'ignore',
  });
  cleanups.push(() => child.kill('SIGKILL'));
  await until(() => fetch(url).catch(() => false));
  return url;
}

test('it lists the tools of the reference server over all three transports', async () => {
  const [streamable, sse] = await Promise.all(['streamableHttp', 'sse'].map(serveEverything));
  const project = projectWith(
    `[servers.local]\ncommand = "node"\nargs = ${JSON.stringify([EVERYTHING])}`,
    `[servers.remote]\nurl = "${streamable}/mcp"\nharnesses = ["gemini"]`,
    `[servers.old]\nurl = "${sse}/sse"\ntransport = "sse"`,
    '[[policy.rules]]\neffect = "deny"\nmcp = "*:get-env"',
  );

  const { exit, servers, findings } = await doctor(project);
  const { tools } = servers[0];
  expect(tools).toBeGreaterThan(10);
  expect(servers).toMatchObject([
    { name: 'local', transport: 'stdio', harnesses: ['claude', 'gemini'], status: 'ok', tools },
    { name: 'remote', transport: 'http', harnesses: ['gemini'], status: 'ok', tools },
    { name: 'old', transport: 'sse', harnesses: ['claude', 'gemini'], status: 'ok', tools },
  ]);
  expect({ exit, findings }).toEqual({ exit: 0, findings: [] });

  // With no policy, and a harness that tries SSE at an address that has no type.
  const audited = repository({
    '.gemini/settings.json': { mcpServers: { old: { url: `${sse}/sse` } } },
  });
  expect((await doctor(audited)).servers).toMatchObject([{ status: 'ok', tools }]);
});

describe('a local server', () => {
  test('gets the row that fits how it behaves', async () => {
    const project = projectWith(
      fixtureServer('pages', 'a', 'b', 'c', 'd', 'e'),
      fixtureServer('noisy', 'a'),
      fixtureServer('toolless'),
      fixtureServer('endless', 'a'),
      fixtureServer('exits'),
      `${fixtureServer('off')}enabled = false`,
      `${fixtureServer('unset')}env = { A = "\${ONE}", B = "\${TWO:-2}", C = "\${THREE}" }`,
      '[servers.absent]\ncommand = "no-such-program"',
    );
    const { exit, rows, findings } = await doctor(project);

    expect(rows).toMatchObject({
      pages: { status: 'ok', tools: 5 },
      noisy: { status: 'ok', tools: 1, detail: expect.stringContaining('not MCP') },
      toolless: { status: 'ok', tools: 0 },
      endless: { status: 'failed', tools: null, detail: 'sent a list of tools that never ends' },
      exits: { status: 'failed', detail: 'exited with code 3' },
      off: { status: 'disabled' },
      unset: { status: 'missing-variable', missing: ['ONE', 'THREE'] },
      absent: { status: 'failed', detail: expect.stringContaining('not found') },
    });
    expect(exit).toBe(1);
    expect(findings.map(({ check, server }) => `${check} ${server}`)).toEqual(
      ['endless', 'exits', 'unset', 'absent'].map((name) => `server-unhealthy ${name}`),
    );
    expect(['off', 'unset'].filter((name) => project.exists(`${name}.env.json`))).toEqual([]);
  });

  test('leaves no process behind, whether it answers or hangs', async () => {
    const project = projectWith(
      `${fixtureServer('hangs')}timeout = 5000`,
      fixtureServer('lingers'),
    );
    const { rows } = await doctor(project);

    expect(rows).toMatchObject({ hangs: { status: 'timeout' }, lingers: { status: 'ok' } });
    for (const file of ['hangs.pids', 'lingers.pids']) {
      expect((await pidsIn(project, file)).filter(isRunning)).toEqual([]);
    }
  });

  test('is ended when the doctor is interrupted', async () => {
    const project = projectWith(fixtureServer('hangs'));
    const { child, done } = start(project, ['mcp', 'doctor']);
    const pids = await pidsIn(project, 'hangs.pids');
    child.kill('SIGINT');
    expect((await done).status).toBe(130);
    await until(() => !pids.some(isRunning));
  });

  test.each(['text', 'json'])(
    'shows no secret and gives no workflow command in %s',
    async (format) => {
      const literal = ['q8Zr', '3kT0', 'w5Yb', 'n2Lx'].join('');
      const env = { API_TOKEN: '${MY_TOKEN}' };
      const mcpServers = {
        exits: { command: 'node', args: [SERVER, 'exits', '--api-key', literal], env },
        refuses: { command: 'node', args: [SERVER, 'refuses'], env },
      };
      const project = repository({ '.mcp.json': { mcpServers } });
      const { output } = await start(project, ['mcp', 'doctor', '--format', format], {
        MY_TOKEN: SECRET,
      }).done;

      expect(output).toContain('rejected [redacted] [redacted]');
      expect(output).toContain('bad [redacted]');
      expect(output).not.toMatch(/plum|q8Zr|^\s*::|##\[/m);
      expect(output).not.toContain('\x1B');
    },
  );

  test("inherits neither an Action's token nor its inputs, and cannot ask for them", async () => {
    const project = projectWith(
      fixtureServer('plain') + WITH_TOKEN,
      `${fixtureServer('asks')}env = { A = "\${INPUT_TOKEN}" }`,
    );
    const runner = { GITHUB_ACTIONS: 'true', GITHUB_TOKEN: 'a', INPUT_TOKEN: 'b', GITHUB_ENV: 'c' };
    const { rows } = await doctor(project, [], { ...runner, MY_TOKEN: SECRET });

    const given = project.json('plain.env.json');
    expect(given.API_TOKEN).toBe(SECRET);
    expect(Object.keys(given).filter((name) => name in runner || name === 'MY_TOKEN')).toEqual([]);
    expect(rows.asks.status).toBe('missing-variable');
  });
});

describe('a remote server', () => {
  const remote = (name, url, extra = '') => `[servers.${name}]\nurl = "${url}"\n${extra}`;

  test('that wants a login is not unhealthy', async () => {
    const sent = [];
    const { url } = await listen((request, response) => {
      sent.push(request.headers.authorization);
      response.writeHead(401, { 'www-authenticate': 'Bearer' }).end(request.headers.authorization);
    });
    const project = projectWith(
      remote('a', url, 'headers = { Authorization = "Bearer ${MY_TOKEN}" }'),
      remote('b', url, 'transport = "sse"'),
    );
    const { exit, servers, output } = await doctor(project, [], { MY_TOKEN: SECRET });

    expect(servers.map(({ status }) => status)).toEqual(['needs-login', 'needs-login']);
    expect(exit).toBe(0);
    expect(sent).toContain(`Bearer ${SECRET}`);
    expect(output).not.toContain('plum');
  });

  test('is told by how it fails, and never by what it echoes', async () => {
    const { url } = await listen((request, response) => {
      if (request.url.startsWith('/hang')) return;
      const status = request.url.startsWith('/down') ? 503 : 200;
      response.writeHead(status, { 'content-type': 'application/json' }).end(SECRET);
    });
    const project = projectWith(
      remote('down', `${url}/down?key=\${MY_TOKEN}`),
      remote('garbled', `${url}/garbled`),
      remote('hangs', `${url}/hang`, 'timeout = 300'),
      remote('silent', `${url}/hang`, 'timeout = 300\ntransport = "sse"'),
      remote('nowhere', '${MY_TOKEN}'),
    );
    const { rows, output } = await doctor(project, [], { MY_TOKEN: SECRET });

    expect(rows).toMatchObject({
      down: { status: 'failed', detail: 'answered HTTP 503' },
      garbled: { status: 'failed', detail: 'gave an answer that is not valid MCP' },
      hangs: { status: 'timeout' },
      silent: { status: 'timeout' },
      nowhere: { status: 'failed', detail: expect.stringContaining('not a web address') },
    });
    expect(output).not.toContain('plum');
  });
});

test('a rule that matches no real tool is reported, unless a server could still have one', async () => {
  const rules = ['pages:delete_*', 'pages:drop_*', 'off:anything', '*:elsewhere'].map(
    (mcp) => `[[policy.rules]]\neffect = "deny"\nmcp = "${mcp}"`,
  );
  const project = projectWith(
    ...rules,
    fixtureServer('pages', 'a', 'b', 'delete_repo'),
    `${fixtureServer('off')}enabled = false`,
  );
  const { exit, findings } = await doctor(project);

  expect(exit).toBe(0);
  expect(findings).toMatchObject([
    { check: 'rule-unmatched', severity: 'notice', rule: 'deny mcp pages:drop_*', line: 5 },
  ]);
});

test('with no policy it starts each distinct server once, as its harness would', async () => {
  const plain = { command: 'node', args: [SERVER, 'plain', 'a'] };
  const project = repository({
    'sub/keep': '',
    '.mcp.json': { mcpServers: { plain } },
    '.cursor/mcp.json': { mcpServers: { plain } },
    '.vscode/mcp.json': {
      servers: {
        inner: { command: 'node', args: [SERVER, 'inner'], cwd: '${workspaceFolder}/sub' },
        prompted: { command: 'node', args: [SERVER, 'prompted'], env: { A: '${input:a}' } },
      },
    },
  });
  const { exit, servers } = await doctor(project);

  expect(servers).toMatchObject([
    { name: 'plain', harnesses: expect.arrayContaining(['claude', 'cursor']), status: 'ok' },
    { name: 'inner', status: 'ok' },
    { name: 'prompted', status: 'needs-login' },
  ]);
  expect(exit).toBe(0);
  expect(project.exists('sub/inner.env.json')).toBe(true);
});

test('with no policy, a file of servers that does not parse is no clean bill', () => {
  const { status, stdout } = repository({ '.mcp.json': '{"mcpServers": {' }).run('mcp', 'doctor');
  expect(stdout).toMatch(/\.mcp\.json.*config-unreadable/);
  expect(status).toBe(1);
});

test("a contract's server is healthy once it is installed and has its secrets", async () => {
  const project = projectWith(
    '[contracts.migrate]\ncommands = [["true"]]\nsecrets = ["DB_PASSWORD"]\nsecrets_from = ".env"',
  );
  const row = async () => (await doctor(project)).rows['checkrein-migrate'];

  expect((await row()).detail).toContain('checkrein sync');
  project.sync();
  expect(await row()).toMatchObject({ status: 'missing-variable', missing: ['DB_PASSWORD'] });
  project.write('.env', 'DB_PASSWORD=from-the-file\n');
  expect(await row()).toMatchObject({ status: 'ok', tools: 3 });
});

test('the table has one row a server, and a name picks one', () => {
  const project = projectWith(fixtureServer('plain', 'a', 'b'), fixtureServer('exits'));
  const { status, stdout } = project.run('mcp', 'doctor', 'plain');

  expect(stdout).toMatch(/^plain +stdio +claude, gemini +ok +2 +[\d.]+ s$/m);
  expect(status).toBe(0);
  expect(project.exists('exits.env.json')).toBe(false);
});

test.each([
  [['absent'], 'no server "absent"'],
  [['--timeout', 'soon'], '--timeout'],
])('mcp doctor %j cannot run', (flags, hint) => {
  expect(projectWith().run('mcp', 'doctor', ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(hint),
  });
});

test('it lists the tools of a server that speaks only MCP 2026-07-28', async () => {
  const { url } = await listen(async (request, response) => {
    const { id, method } = await json(request);
    const { 'mcp-protocol-version': version, 'mcp-method': named } = request.headers;
    const isStateless = version === '2026-07-28' && named === method;
    const result =
      method === 'server/discover'
        ? { supportedVersions: [version], capabilities: { tools: {} } }
        : { tools: [{ name: 'search', inputSchema: { type: 'object' } }] };
    const answer = isStateless ? { result } : { error: { code: -32022, message: 'Unsupported' } };
    response.writeHead(isStateless ? 200 : 400, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
  });
  const project = projectWith(
    fixtureServer('stateless', 'ping'),
    `[servers.remote]\nurl = "${url}"\n`,
  );
  expect(await doctor(project)).toMatchObject({
    exit: 0,
    rows: {
      stateless: { status: 'ok', tools: 1, detail: expect.stringContaining('2026-07-28') },
      remote: { status: 'ok', tools: 1 },
    },
  });
});
