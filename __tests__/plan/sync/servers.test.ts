import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { deny, listing, server } from '../../support/policies.js';
import { repository } from '../../support/repository.js';

const CODEX = '.codex/config.toml';
const remote = (url = 'https://example.com/mcp') =>
  server('a', { url, headers: { Authorization: 'Bearer ${A_KEY}' } });

function synced(policy, files = {}) {
  const project = repository({ 'checkrein.toml': policy, ...files });
  project.sync();
  return project;
}

describe('which side moved', () => {
  test.each([
    ['source', 'https://source.example/', undefined, 0],
    ['harness', undefined, 'https://hand.example/', 1],
    ['both', 'https://source.example/', 'https://hand.example/', 1],
  ])('%s', (moved, inSource, byHand, plainSync) => {
    const project = synced(listing('claude') + remote());
    project.write('checkrein.toml', listing('claude') + remote(inSource));
    if (byHand) project.replace('.mcp.json', 'https://example.com/mcp', byHand);

    expect(project.check().findings).toMatchObject([
      { check: 'server-diverged', server: 'a', field: 'url', moved, line: 5 },
    ]);
    expect(project.run('sync').status).toBe(plainSync);
    project.sync('--force');
    expect(project.json('.mcp.json').mcpServers.a.url).toBe(inSource ?? 'https://example.com/mcp');
  });

  test('is unknown without the lock', () => {
    const project = synced(listing('claude') + remote());
    project.remove('checkrein.lock');
    project.replace('.mcp.json', 'A_KEY', 'B_KEY');
    expect(project.check().findings).toMatchObject([
      { field: 'headers.Authorization', moved: 'unknown' },
    ]);
  });
});

describe('a field', () => {
  test('that the source does not state is neither compared nor removed', () => {
    const theirs =
      '[mcp_servers.a]\ncommand = "a" # why\nargs = ["x"]\nextra = 1\ntool_timeout_sec = 20.0\n';
    const policy = (command) => listing('codex') + server('a', { command, timeout: 20_000 });
    const project = synced(policy('a'), { [CODEX]: theirs });
    expect(project.read(CODEX)).toBe(theirs);

    project.write('checkrein.toml', policy('b'));
    project.sync();
    expect(project.read(CODEX)).toBe(theirs.replace('"a"', '"b"'));
  });

  test('that leaves the source is removed', () => {
    const project = synced(
      listing('codex') + server('a', { command: 'a', env: { KEY: '${KEY}', MODE: 'x' } }),
    );
    project.write('checkrein.toml', listing('codex') + server('a', { command: 'a' }));
    project.sync();
    expect(parse(project.read(CODEX))).toEqual({ mcp_servers: { a: { command: 'a' } } });
  });

  test("keeps OpenCode's unstated arguments when the command changes", () => {
    const theirs = { 'opencode.json': { mcp: { a: { type: 'local', command: ['a', '--flag'] } } } };
    const project = repository({
      'checkrein.toml': listing('opencode') + server('a', { command: 'b' }),
      ...theirs,
    });
    project.sync('--force');
    expect(project.json('opencode.json').mcp.a.command).toEqual(['b', '--flag']);
    expect(project.exists('.opencode')).toBe(false);
  });

  test('spelt for another harness is respelt', () => {
    const theirs = '[mcp_servers.a]\ncommand = "a"\nenv = { KEY = "${KEY}" }\n';
    const project = repository({
      'checkrein.toml': listing('codex') + server('a', { command: 'a', env: { KEY: '${KEY}' } }),
      [CODEX]: theirs,
    });
    project.sync('--force');
    expect(parse(project.read(CODEX)).mcp_servers.a).toEqual({ command: 'a', env_vars: ['KEY'] });
  });
});

test('a change of transport leaves nothing of the old one, and keeps a rule inside the entry', () => {
  const rule = deny({ mcp: 'a:drop' });
  const project = synced(listing('codex') + rule + server('a', { command: 'a', args: ['x'] }));
  project.write('checkrein.toml', listing('codex') + rule + remote());
  project.sync();
  expect(parse(project.read(CODEX)).mcp_servers.a).toEqual({
    url: 'https://example.com/mcp',
    bearer_token_env_var: 'A_KEY',
    disabled_tools: ['drop'],
  });
});

test.each([
  ['SSE', { transport: 'sse', url: 'https://example.com/sse' }],
  ['a renamed variable', { command: 'a', env: { KEY: '${OTHER}' } }],
])('Codex cannot express %s', (_name, fields) => {
  const project = repository({
    'checkrein.toml': listing('claude', 'codex') + server('a', fields),
  });
  expect(project.findings('server-unsupported')).toMatchObject([{ harness: 'codex', server: 'a' }]);
  expect(project.run('sync').status).toBe(1);
  project.sync('--accept-unenforced');
  expect([project.exists('.mcp.json'), project.exists(CODEX), project.check().exit]).toEqual([
    true,
    false,
    0,
  ]);
});

test.each([
  ['${ORIGIN}/mcp', ['copilot']],
  ['https://example.com:${PORT}/mcp', ['copilot']],
  ['https://${HOST}/${ROUTE}', []],
])('Copilot CLI needs an address even before expansion: %s', (url, refusing) => {
  const project = repository({
    'checkrein.toml': listing('claude', 'copilot') + server('a', { url }),
  });
  expect(project.findings('server-unsupported').map(({ harness }) => harness)).toEqual(refusing);
});

test('a server that the source lacks is a warning, and is never deleted', () => {
  const project = synced(listing('claude') + remote(), {
    '.mcp.json': { mcpServers: { mine: { command: 'mine' } } },
  });
  project.sync('--force');
  expect(project.check()).toMatchObject({
    exit: 0,
    findings: [{ check: 'server-undeclared', server: 'mine' }],
  });
});

test('`__proto__` is an ordinary name', () => {
  const project = synced(listing('claude', 'codex') + server('__proto__', { command: 'a' }));
  expect(Object.keys(project.json('.mcp.json').mcpServers)).toEqual(['__proto__']);
  expect(project.check().findings).toEqual([]);
});

describe('a file that harnesses share', () => {
  test('says when a server reaches a harness outside its list', () => {
    const policy =
      listing('claude', 'copilot') + server('a', { command: 'a', harnesses: ['claude'] });
    const project = repository({ 'checkrein.toml': policy });
    expect(project.sync().stdout).toMatch(/Copilot CLI and VS Code read \.mcp\.json too/);
    expect(project.check().findings).toEqual([]);
  });

  test('is not created over servers that Copilot CLI would lose', () => {
    const project = repository({
      'checkrein.toml': listing('claude', 'copilot') + remote(),
      '.github/mcp.json': { mcpServers: { mine: { command: 'mine' } } },
    });
    expect(project.findings('server-unsupported')).toMatchObject([{ harness: 'claude' }]);
    project.sync('--accept-unenforced');
    expect(project.exists('.mcp.json')).toBe(false);
    expect(Object.keys(project.json('.github/mcp.json').mcpServers)).toEqual(['mine', 'a']);
  });

  test("takes over Copilot CLI's servers when Claude Code joins", () => {
    const project = synced(listing('copilot') + remote());
    project.write('checkrein.toml', listing('claude', 'copilot') + remote());
    project.sync();
    expect([project.exists('.mcp.json'), project.exists('.github/mcp.json')]).toEqual([
      true,
      false,
    ]);
    expect(project.check().findings).toEqual([]);
  });

  test('through a link stays a link, and is refused a spelling that only one understands', () => {
    const project = repository({
      'checkrein.toml': listing('claude', 'cursor') + server('plain', { command: 'a' }),
      '.mcp.json': {},
    });
    project.link('.cursor/mcp.json', '../.mcp.json');
    project.sync();
    expect(fs.lstatSync(project.at('.cursor/mcp.json')).isSymbolicLink()).toBe(true);
    expect(project.check().findings).toEqual([]);

    project.write('checkrein.toml', listing('claude', 'cursor') + remote());
    expect(project.findings('server-unsupported')).toMatchObject([
      { harness: 'cursor', server: 'a' },
    ]);
  });
});
