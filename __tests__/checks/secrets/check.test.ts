import { describe, expect, test } from '@jest/globals';
import { REPORT_FORMATS } from '../../../src/reports/render.js';
import { visible } from '../../../src/lib/output/safe-text.js';
import { githubToken, leaks, opaque } from '../../support/credentials.js';
import { folder, repository, ROOT } from '../../support/repository.js';

const TOKEN = githubToken();
const KEY = opaque('key', 32, 'hex');
const PASSWORD = 'tangerine-velvet';

const POLICY = `harnesses = ["claude"]

[[policy.rules]]
effect = "deny"
command = ["git", "push", "--force"]

[servers.search]
command = "search-server"
args = ["--verbose"]
env = { API_KEY = "\${API_KEY}" }
`;

const servers = (fields) => ({ mcpServers: { search: { command: 'search-server', ...fields } } });
const WITH_KEY = servers({ env: { API_KEY: KEY } });

function committed(files) {
  const repo = repository(files);
  repo.commit();
  return repo;
}

test('a literal is secret-literal until git tracks it, and then secret-committed', () => {
  const repo = repository({ '.cursor/mcp.json': WITH_KEY });
  const place = { file: '.cursor/mcp.json', line: 6, harness: 'cursor', server: 'search' };
  expect(repo.findings('secret-literal')).toMatchObject([place]);

  repo.commit();
  const { exit, findings } = repo.check();
  expect(exit).toBe(1);
  expect(findings).toMatchObject([{ check: 'secret-committed', ...place }]);
  expect(findings[0].repair).toMatch(/Rotate.*\$\{env:NAME\}/);
  expect(findings[0].excerpt).toContain('"API_KEY": "***"');
});

test('every kind of agent file is searched, listed or not', () => {
  const files = {
    '.agents/buddy-agent-harness/mcp.toml': `[servers.a]\nenv = { API_KEY = "${KEY}" }\n`,
    '.claude/agents/helper.md': `---\nenv:\n  API_KEY: ${KEY}\n---\n`,
    '.claude/hooks/notify.sh': `curl -H "Authorization: Bearer ${KEY}" https://example.com\n`,
    '.claude/mcp-servers/team/a/server.toml': `[server]\nargs = ["--token", "${KEY}"]\n`,
    '.claude/settings.local.json': {
      permissions: { allow: [`Bash(PGPASSWORD=${PASSWORD} psql:*)`] },
    },
    '.codex/config.toml': `# ${TOKEN}\n`,
    '.gemini/settings.json': JSON.stringify(WITH_KEY).slice(0, -1),
    '.github/hooks/audit.json': { hooks: { sessionStart: [{ bash: `log --token ${KEY}` }] } },
    '.kiro/settings/mcp.json': WITH_KEY,
    '.vscode/mcp.json': { servers: { a: { url: `https://example.com/?key=${KEY}` } } },
    'opencode.json': { provider: { acme: { options: { apiKey: KEY } } } },
  };
  const repo = committed({ ...files, 'checkrein.toml': POLICY, 'src/app.js': `// ${TOKEN}\n` });
  const found = repo.findings('secret-committed').map(({ file }) => file);
  expect(found.toSorted()).toEqual(Object.keys(files));
});

test('a file that harnesses share through a link is reported once', () => {
  const repo = repository({ '.mcp.json': WITH_KEY });
  repo.link('.cursor/mcp.json', '../.mcp.json');
  repo.commit();
  expect(repo.findings('secret-committed')).toMatchObject([{ file: '.mcp.json' }]);
});

test('the exception that the docs show accepts a finding', () => {
  const [, exception] = /```toml\n([^]*?)```/.exec(folder({}, ROOT).read('docs/reports.md'));
  const repo = committed({
    'checkrein.toml': `harnesses = ["claude"]\n${exception}`,
    '.mcp.json': { mcpServers: { 'local-db': { command: 'db', env: { PGPASSWORD: PASSWORD } } } },
  });
  expect(repo.findings('secret-committed')).toMatchObject([{ severity: 'notice', accepted: true }]);
});

test('nothing that sync writes is taken for a secret, so its patch applies as printed', () => {
  const contract = '[contracts.migrate]\ncommands = [["migrate"]]\nsecrets = ["DB_PASSWORD"]\n';
  const files = { 'checkrein.toml': `guard = true\n${POLICY}${contract}` };
  const [patched, synced] = [repository(files), repository(files)];

  patched.write('.git/patch', patched.run('sync', '--dry-run').stdout);
  patched.git('apply', '.git/patch');
  synced.sync();
  // A minifier can leave control characters in a bundle, and the patch spells those out.
  const differing = Object.entries(synced.snapshot())
    .filter(([file, text]) => patched.read(file) !== visible(text))
    .map(([file]) => file);
  expect(differing).toEqual([]);
  expect(patched.findings('secret-literal')).toEqual([]);
});

function editedAfterSync() {
  const repo = repository({ 'checkrein.toml': POLICY });
  repo.sync();
  repo.commit();
  repo.write('.mcp.json', servers({ args: ['--password', PASSWORD], env: { API_KEY: KEY } }));
  repo.write('.claude/settings.json', { permissions: { allow: [`Bash(login ${TOKEN})`] } });
  return repo;
}

function audited() {
  const deny = [`Bash(login ${TOKEN} *)`, `bash(export API_KEY=${KEY})`];
  return repository({
    '.mcp.json': servers({ command: 'npx', args: ['search', '--password', PASSWORD] }),
    '.cursor/mcp.json': {
      mcpServers: { search: { url: `https://me:${PASSWORD}@example.com/?key=${KEY}` } },
    },
    '.claude/settings.json': { permissions: { deny } },
    '.codex/config.toml': `[mcp_servers.${TOKEN}]\ncommand = "npx"\nargs = ["search"]\n`,
  });
}

describe.each([
  ['in files edited after a sync', editedAfterSync],
  ['in an audit', audited],
  [
    'beside syntax errors',
    () =>
      repository({
        'checkrein.toml': POLICY,
        '.mcp.json': `{"env": {"API_KEY": "${KEY}" "PASSWORD" "${PASSWORD}"}}`,
        '.codex/config.toml': `token = ${TOKEN}\n`,
      }),
  ],
  [
    'in the policy',
    () =>
      repository({
        'checkrein.toml': `${POLICY.replace('${API_KEY}', KEY).replace('--force', TOKEN)}password = "${PASSWORD}"\n`,
      }),
  ],
])('secrets %s', (_where, create) => {
  const leaked = ({ output }) => [TOKEN, KEY, PASSWORD].flatMap((secret) => leaks(output, secret));

  test('fail the check, and appear in no format', () => {
    const repo = create();
    for (const format of REPORT_FORMATS) {
      const result = repo.run('check', '--format', format);
      expect(result.status).toBeGreaterThan(0);
      expect(result.stdout).toMatch(/secret-(?:committed|literal)|literal credential/);
      expect({ format, leaked: leaked(result) }).toEqual({ format, leaked: [] });
    }
  });

  test.each([
    'sync --dry-run --force',
    'sync',
    'sync --force --format json',
    'list',
    'list --format json',
    'mcp list',
    'mcp list --format json',
    'explain login',
    'doctor',
    'init',
    'remove',
  ])('do not appear in the output of %s', (command) => {
    const result = create().run(...command.split(' '));
    expect(result.output).not.toMatch(/^$|no command|unknown (?:command|option)/i);
    expect(leaked(result)).toEqual([]);
  });
});
