import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { audit, CLAUDE, CODEX, denying, GEMINI, policy, synced } from './support.js';

const withEnv = (value) => ({ mcpServers: { a: { command: 'a', env: { A_KEY: value } } } });

describe('reference-unexpanded', () => {
  test.each([
    ['.mcp.json', withEnv('$A_KEY'), '`${A_KEY}`'],
    ['.mcp.json', withEnv('${env:A_KEY}'), '`${A_KEY}`'],
    ['.mcp.json', withEnv('${input:a-key}'), '`${A_KEY}`'],
    ['.mcp.json', withEnv('${workspaceFolder}/db'), "from the project's root"],
    [
      '.mcp.json',
      {
        mcpServers: {
          a: { type: 'http', url: 'https://example.com', headers: { A: '${NPM_TOKEN}' } },
        },
      },
      'another name',
    ],
    ['.github/mcp.json', withEnv('${GITHUB_TOKEN}'), 'another name'],
    [GEMINI, withEnv('${process.env.A_KEY}'), '`${A_KEY}`'],
    [GEMINI, withEnv('{env:A_KEY}'), '`${A_KEY}`'],
    [
      CODEX,
      '[mcp_servers.a]\nurl = "https://example.com"\nhttp_headers = { Authorization = "Bearer $A_KEY" }\n',
      'bearer_token_env_var = "A_KEY"',
    ],
    ['.zed/settings.json', { context_servers: withEnv('${A_KEY}').mcpServers }, 'script'],
  ])('in %s: case %#', (file, content, repair) => {
    expect(audit({ [file]: content }, 'reference-unexpanded')).toMatchObject([
      { file, server: 'a', repair: expect.stringContaining(repair) },
    ]);
  });

  test("a harness's own syntax, and what a shell expands, is no finding", () => {
    const files = {
      '.mcp.json': {
        mcpServers: {
          a: { command: 'a', args: ['${A_DIR:-.}', '^a$', '$5'], env: { B: '${NPM_TOKEN}' } },
          b: { command: '/bin/bash', args: ['-c', 'b --key $B_KEY'] },
        },
      },
      '.cursor/mcp.json': {
        mcpServers: {
          a: {
            command: 'npx',
            args: ['mcp-remote', '--header', 'A:${A_KEY}'],
            env: { A_KEY: '${env:A_KEY}', B: '${userHome}' },
          },
        },
      },
      '.vscode/mcp.json': {
        inputs: [{ id: 'a-key' }],
        servers: { a: { command: '${workspaceFolder}/a', env: { A: '${input:a-key}' } } },
      },
      'opencode.json': { mcp: { a: { type: 'local', command: ['a', '{env:A}', '{file:./a}'] } } },
      [GEMINI]: withEnv('$A_KEY'),
    };
    expect(audit(files, 'reference-unexpanded')).toEqual([]);
  });

  test('neither a fallback nor the tail of a password is shown', () => {
    const env = { A_KEY: '${A_KEY:-plum7Tree}', B: 'x9$QUIET_HILL' };
    const findings = audit(
      { '.cursor/mcp.json': { mcpServers: { a: { command: 'a', env } } } },
      'reference-unexpanded',
    );
    expect(findings).toHaveLength(1);
    expect(findings[0].message + findings[0].repair).not.toMatch(/plum|QUIET/);
  });
});

describe('server-unpinned', () => {
  const floating = [
    'npx -y @acme/db',
    'npx @acme/db@latest',
    'npx --registry https://example.com db@^1.2.0',
    'npx -p db@next db-server',
    'npx github:acme/db',
    'cmd /c npx.cmd -y db',
    'op run -- pnpm dlx db',
    'uvx --python 3.12 db',
    'uvx --from git+https://example.com/db db',
    'docker run -i --rm -e A_KEY ghcr.io/acme/db',
    'docker run localhost:5000/db:latest',
  ];
  const pinned = [
    'npx -y @acme/db@1.2.3 --port latest',
    'npx --package=db@1.2.3 db-server',
    `npx github:acme/db#${'a1'.repeat(20)}`,
    'npx --no-install db',
    'npx ./tools/db',
    'npx tsx server.ts',
    'uvx db==1.2.3',
    'uvx db@1.2.3',
    'docker run -i -v a:b acme/db:1.2',
    `docker run acme/db@sha256:${'a1'.repeat(32)}`,
    'node server.js',
  ];

  test('launchers', () => {
    const servers = [...pinned, ...floating].map((line) => {
      const [command, ...args] = line.split(' ');
      return [line, { command, args }];
    });
    const files = {
      '.mcp.json': { mcpServers: Object.fromEntries(servers) },
      'package.json': { devDependencies: { tsx: '4.0.0' } },
    };
    expect(audit(files, 'server-unpinned').map(({ server }) => server)).toEqual(floating);
  });

  test('a server of the policy is reported there, once', () => {
    const project = synced(
      `${policy(['claude', 'cursor'])}[servers.db]\ncommand = "bash"\nargs = ["-lc", "npx -y db"]\n`,
    );
    expect(project.findings('server-unpinned')).toMatchObject([
      { file: 'checkrein.toml', severity: 'notice' },
    ]);
  });
});

describe('a server that never starts', () => {
  const db = { db: { command: 'db' } };

  test.each([
    ['.mcp.json', { mcpServers: { db: { url: 'https://example.com' } } }, {}],
    [CLAUDE, { mcpServers: db }, {}],
    ['.claude/mcp.json', { mcpServers: db }, {}],
    ['.vscode/mcp.json', { mcpServers: db }, {}],
    ['opencode.json', { mcpServers: db }, {}],
    ['.github/mcp.json', { servers: db }, {}],
    ['.github/mcp.json', { mcpServers: db }, { '.mcp.json': { mcpServers: {} } }],
  ])('in %s: case %#', (file, content, others) => {
    expect(audit({ [file]: content, ...others }, 'server-unsupported')).toMatchObject([
      { file, severity: 'warning' },
    ]);
  });
});

describe('rule-unmatched', () => {
  test('a pattern, and a server that only a harness declares, match', () => {
    const source = policy(['claude'], { mcp: 'd*:drop' }, { mcp: '*:drop' }, { mcp: 'db:drop' });
    const project = synced(source, { '.mcp.json': { mcpServers: { db: { command: 'db' } } } });
    expect(project.findings('rule-unmatched')).toEqual([]);
  });

  test('hand-written rules are reported once for each server', () => {
    const project = repository({
      [CLAUDE]: denying('mcp__my_db__drop', 'mcp__github__a', 'mcp__github__b'),
      '.mcp.json': { mcpServers: { 'my.db': { command: 'db' } } },
    });
    expect(project.findings('rule-unmatched')).toMatchObject([
      { server: 'github', severity: 'notice', line: 5 },
    ]);
  });
});
