import { describe, expect, test } from '@jest/globals';
import { listMcpServers } from '../../../src/apps/mcp/inventory/list.js';
import { folder, repository } from '../../support/repository.js';

const local = (name) => ({ [name]: { command: 'node' } });
const usual = (name) => ({ mcpServers: local(name) });
const rows = (servers) => servers.map(({ harness, scope, name }) => `${harness} ${scope} ${name}`);

function userServers(files, options = {}, project = repository()) {
  const home = folder(files);
  const given = { cwd: project.root, home: home.root, env: {}, platform: 'linux' };
  return listMcpServers({ ...given, user: true, ...options });
}

describe('user scope', () => {
  test("every harness's own files are read", () => {
    const project = repository({ '.devin/mcp_config.local.json': usual('mine') });
    const projects = { [project.root]: usual('here'), '/elsewhere': usual('there') };
    const files = {
      '.claude.json': { ...usual('a'), projects },
      '.codex/config.toml': '[mcp_servers.b]\ncommand = "node"\n',
      '.cursor/mcp.json': `\uFEFF${JSON.stringify(usual('c'))}`,
      '.config/opencode/opencode.jsonc':
        '// mine\n{"mcp":{"d":{"type":"local","command":["node"]},}}',
      '.gemini/settings.json': usual('e'),
      '.copilot/mcp-config.json': usual('f'),
      '.config/Code/User/mcp.json': { servers: local('g') },
      '.config/zed/settings.json': { context_servers: { h: { command: { path: 'node' } } } },
      '.codeium/windsurf/mcp_config.json': {
        mcpServers: { i: { serverUrl: 'https://example.com' } },
      },
    };
    const servers = userServers(files, {}, project);

    expect(rows(servers)).toEqual([
      'claude user a',
      'claude local here',
      'codex user b',
      'cursor user c',
      'opencode user d',
      'gemini user e',
      'copilot user f',
      'vscode user g',
      'zed user h',
      'devin user i',
      'devin local mine',
    ]);
    expect(servers.filter(({ command, url }) => !command && !url)).toEqual([]);
    expect(userServers(files, { user: false }, project)).toEqual([]);
  });

  test.each([
    ['darwin', 'Library/Application Support/Code/User/mcp.json', '.config/zed/settings.json'],
    ['win32', 'AppData/Roaming/Code/User/mcp.json', 'AppData/Roaming/Zed/settings.json'],
  ])('on %s the editors keep theirs elsewhere', (platform, vscode, zed) => {
    const files = { [vscode]: { servers: local('a') }, [zed]: { context_servers: local('b') } };
    expect(rows(userServers(files, { platform }))).toEqual(['vscode user a', 'zed user b']);
  });

  test.each([
    ['CLAUDE_CONFIG_DIR', '.claude.json', usual('a')],
    ['CODEX_HOME', 'config.toml', '[mcp_servers.a]\ncommand = "node"'],
    ['COPILOT_HOME', 'mcp-config.json', usual('a')],
    ['GEMINI_CLI_HOME', '.gemini/settings.json', usual('a')],
    ['XDG_CONFIG_HOME', 'zed/settings.json', { context_servers: local('a') }],
  ])('%s moves a folder', (variable, file, content) => {
    const moved = folder({ [file]: content });
    const servers = userServers({}, { env: { [variable]: moved.root } });
    expect(servers).toMatchObject([{ name: 'a', file: moved.at(file) }]);
  });

  test("Claude's plugins bring servers in each of their forms", () => {
    const project = repository();
    const cache = folder({
      'a/.mcp.json': local('bare'),
      'b/.mcp.json': usual('wrapped'),
      'b/.claude-plugin/plugin.json': usual('inline'),
      'c/.claude-plugin/plugin.json': { mcpServers: ['./more.json', local('listed')] },
      'c/more.json': usual('named'),
      'd/.mcp.json': local('foreign'),
    });
    const install = (name, projectPath) => [{ installPath: cache.at(name), projectPath }];
    const plugins = {
      'a@m': install('a'),
      'b@m': install('b', project.root),
      'c@m': install('c'),
      'd@m': install('d', '/elsewhere'),
    };
    const files = {
      '.claude/plugins/installed_plugins.json': { version: 2, plugins },
      '.claude/settings.json': { enabledPlugins: { 'a@m': false, 'c@m': true } },
    };

    const servers = userServers(files, {}, project);
    expect(
      servers.map(({ scope, plugin, name, enabled }) => [scope, plugin, name, enabled]),
    ).toEqual([
      ['plugin', 'a@m', 'bare', false],
      ['plugin', 'b@m', 'wrapped', true],
      ['plugin', 'b@m', 'inline', true],
      ['plugin', 'c@m', 'named', true],
      ['plugin', 'c@m', 'listed', true],
    ]);
  });
});

describe('redaction', () => {
  const HIDDEN = '[redacted]';
  const GENERATED = ['q8Zr', '3kT0', 'w5Yb', 'n2Lx', '7Hc1'].join('');
  const shown = (entry) => userServers({ '.cursor/mcp.json': { mcpServers: { a: entry } } })[0];

  test.each([
    [['-y', '@scope/server@1.2.3', '--port', '80', '--mode=ro', '/srv/my data'], undefined],
    [['run', '-e', 'API_KEY', 'image:1.0'], undefined],
    [['${env:TOKEN}'], ['${TOKEN}']],
    [
      ['--api-key', 'plum', '-v'],
      ['--api-key', HIDDEN, '-v'],
    ],
    [
      ['--token=plum', 'DB=plum'],
      [`--token=${HIDDEN}`, `DB=${HIDDEN}`],
    ],
    [
      ['-e', 'ANY=plum', '--env=ANY=plum'],
      ['-e', HIDDEN, `--env=${HIDDEN}`],
    ],
    [
      ['--header', 'X-Team: plum', '-u', 'me:plum'],
      ['--header', HIDDEN, '-u', HIDDEN],
    ],
    [
      [GENERATED, `--id=${GENERATED}`],
      [HIDDEN, `--id=${HIDDEN}`],
    ],
    [
      ['-c', 'serve --password "plum tree"'],
      ['-c', HIDDEN],
    ],
    [
      ['--config', '{"a":"plum"}'],
      ['--config', HIDDEN],
    ],
    [['postgres://me:plum@db/app?x=plum'], ['postgres://db/app']],
    [['--url=https://example.com/a?b=plum'], ['--url=https://example.com/a']],
    [
      ['me:plum@tcp(db)/app', 'Server=db;Password=plum'],
      [HIDDEN, `Server=${HIDDEN}`],
    ],
  ])('arguments %j', (args, expected) => {
    expect(shown({ command: 'node', args }).args).toEqual(expected ?? args);
  });

  test.each([
    ['/home/me/bin/server', 'server'],
    ['C:\\Program Files\\nodejs\\npx.cmd', 'npx.cmd'],
    ['npx -y server --token plum/tree', 'npx'],
    ['/usr/bin/server --token plum/tree', 'server'],
    ['TOKEN=plum/tree server', 'server'],
  ])('the command %s', (command, expected) => {
    expect(shown({ command }).command).toBe(expected);
  });

  test.each([
    ['https://me:plum@example.com:8443/mcp?key=plum#plum', 'https://example.com:8443/mcp'],
    [`https://example.com/s/${GENERATED}/mcp`, `https://example.com/s/${HIDDEN}/mcp`],
    ['https://me:plum/tree@example.com/mcp', 'https://example.com/mcp'],
    ['https://me:plum#tree@example.com/mcp', `https://${HIDDEN}`],
    ['https://example.com/@scope/mcp?to=me@example.com', 'https://example.com/@scope/mcp'],
  ])('the address %s', (url, expected) => {
    expect(shown({ url }).url).toBe(expected);
  });

  test('variables and headers are only named, and their values are not shown elsewhere', () => {
    const started = shown({ command: 'node', args: ['plum-tree'], env: { ANY: 'plum-tree' } });
    expect(started).toMatchObject({ env: ['ANY'], args: [HIDDEN] });
    expect(shown({ url: 'https://example.com', headers: { Team: 'plum' } }).headers).toEqual([
      'Team',
    ]);
  });
});

describe('mcp list', () => {
  const project = repository({
    '.mcp.json': {
      mcpServers: { docs: { type: 'http', url: 'https://example.com/mcp?key=plum' } },
    },
    '.codex/config.toml': '[mcp_servers.db]\ncommand = "/bin/db"\nenabled = false\n',
    '.cursor/mcp.json': '{"mcpServers": {"a": plum',
  });
  const env = {
    HOME: folder({ '.gemini/settings.json': usual('mine'), '.claude.json': '{plum' }).root,
  };

  test('prints a table of the project, and names a file that it cannot read', () => {
    const { status, stdout, stderr, output } = project.run('mcp', 'list', { env });
    expect(stdout).toMatch(/^docs +claude +project +http +https:\/\/example.com\/mcp$/m);
    expect(stdout).toMatch(/^db \(disabled\) +codex +project +stdio +db$/m);
    expect(stderr).toContain('.cursor/mcp.json');
    expect(output).not.toMatch(/plum|mine/);
    expect(status).toBe(0);
  });

  test('adds the user with --user, also as JSON', () => {
    const { stdout } = project.run('mcp', 'list', '--user', '--format', 'json', { env });
    const { servers, unreadable } = JSON.parse(stdout);
    expect(rows(servers)).toEqual(['claude project docs', 'codex project db', 'gemini user mine']);
    expect(unreadable.map(({ file }) => file)).toEqual([
      '.cursor/mcp.json',
      `${env.HOME}/.claude.json`,
    ]);
    expect(stdout).not.toContain('plum');
  });
});
