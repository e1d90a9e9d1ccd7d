import { expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { folder } from '../../support/repository.js';

const project = folder({
  'checkrein.toml': `harnesses = ["claude"]
mask = true
[lockdown]
no_bypass = true
only_declared_servers = true
[servers.docs]
url = "https://example.com/mcp"
[[policy.rules]]
id = "push"
effect = "deny"
command = ["git", "push", ["--force", "-f"]]
[[policy.rules]]
id = "env"
effect = "deny"
read = [".env", "~/.ssh/"]
[[policy.rules]]
id = "publish"
effect = "ask"
command = ["npm", "publish"]
[[policy.rules]]
id = "excepted"
effect = "deny"
command = ["rm"]
except = [["-i"]]
`,
});
const exported = (...flags) => project.run('export', '--managed', ...flags);
const notHeld = (harness) =>
  JSON.parse(exported(harness, '--format', 'json').stdout).notHeld.map(({ name }) => name);

test("Claude Code's settings are the whole of standard output, and nothing is written", () => {
  const before = project.snapshot();
  const { status, stdout, stderr } = exported('claude');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    permissions: {
      deny: [
        'Bash(git push --force *)',
        'Bash(git push -f *)',
        'Read(./**/.env)',
        'Read(~/.ssh/**)',
      ],
      ask: ['Bash(npm publish *)'],
      disableBypassPermissionsMode: 'disable',
    },
    allowedMcpServers: [{ serverName: 'docs' }],
    allowManagedMcpServersOnly: true,
  });
  expect(stderr).toMatch(/documented[^]*Left out:[^]*`excepted`/);
  expect(notHeld('claude')).toEqual(['excepted', 'mask', 'guard', 'docs']);
  expect(project.snapshot()).toEqual(before);
});

test("Codex's requirements also hold a read rule, which a project's files cannot", () => {
  expect(JSON.parse(JSON.stringify(parse(exported('codex').stdout)))).toEqual({
    allowed_approval_policies: ['on-request'],
    allowed_sandbox_modes: ['read-only', 'workspace-write'],
    mcp_servers: { docs: { identity: { url: 'https://example.com/mcp' } } },
    permissions: { filesystem: { deny_read: ['/**/.env', '~/.ssh/**'] } },
    rules: {
      prefix_rules: [
        {
          pattern: [{ token: 'git' }, { token: 'push' }, { any_of: ['--force', '-f'] }],
          decision: 'forbidden',
        },
        { pattern: [{ token: 'npm' }, { token: 'publish' }], decision: 'prompt' },
      ],
    },
  });
});

test('Gemini CLI gets two files, and no ask that would lift a deny', () => {
  const { stdout, stderr } = exported('gemini');
  expect(parse(stdout).rule.map(({ decision }) => decision)).toEqual(['deny', 'deny', 'deny']);
  expect(stderr).toMatch(/--file\s+settings.json/);
  expect(JSON.parse(exported('gemini', '--file', 'settings.json').stdout)).toEqual({
    security: { disableYoloMode: true },
  });
  expect(notHeld('gemini')).toEqual([
    'publish',
    'excepted',
    'lockdown.only_declared_servers',
    'mask',
    'guard',
    'docs',
  ]);
});

test('another agent is refused with the choices', () => {
  expect(exported('zed')).toMatchObject({ status: 2, stderr: expect.stringContaining('`gemini`') });
});
