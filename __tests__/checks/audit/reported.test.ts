import { describe, expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import {
  audit,
  CLAUDE,
  CODEX,
  denying,
  findingsIn,
  GEMINI,
  geminiPolicy,
  policy,
  synced,
} from './support.js';

// Each case is a fault that people have reported against an agent, or against a tool like this one.

const EVERY_HARNESS = ['claude', 'codex', 'cursor', 'opencode', 'gemini'];
const claudeDenies = (project) => project.json(CLAUDE).permissions.deny;
const remote = (headers, type) => ({ a: { type, url: 'https://example.com/mcp', headers } });

describe('a rule that does not do what it says', () => {
  test('an option before the subcommand gets past it, and coverage says so', () => {
    const { coverage } = synced(policy(['claude'], { command: ['git', 'commit'] })).check();
    expect(coverage).toMatchObject([
      { level: 'partial', caveat: expect.stringContaining('git -C app commit') },
    ]);
  });

  test('a star in the middle is never generated', () => {
    const project = repository({
      'checkrein.toml': policy(['claude'], { command: ['grep', '*', '/srv/*'] }),
    });
    expect(project.run('sync').status).toBe(1);
    expect(project.findings('rule-unenforced')).toHaveLength(1);
    expect(project.exists(CLAUDE)).toBe(false);
  });

  test('paths on Write, Glob and Grep are dead', () => {
    const findings = audit(
      { [CLAUDE]: denying('Write(infra/**)', 'Glob(build/**)', 'Grep(build/**)') },
      'rule-dead',
    );
    expect(findings.map(({ repair }) => repair)).toEqual([
      'Write `Edit(infra/**)`.',
      'Write `Read(build/**)`.',
      'Write `Read(build/**)`.',
    ]);
  });

  test('an absolute path is refused in a policy', () => {
    const report = repository({
      'checkrein.toml': policy(['claude'], { read: ['/srv/data/**'] }),
    }).check();
    expect(report).toMatchObject({ exit: 2, findings: [{ check: 'policy-invalid' }] });
    expect(report.findings[0].message + report.findings[0].repair).toMatch(/root/);
  });

  test('one leading slash is explained, and not adopted as an absolute path', () => {
    const project = repository({ [CLAUDE]: denying('Read(/srv/data/**)') });
    expect(project.findings('rule-dead')).toMatchObject([
      { repair: 'Write `Read(//srv/data/**)`.' },
    ]);
    expect(project.run('init').status).toBe(0);
    expect(project.read('checkrein.toml')).not.toContain('"/srv/data');
  });

  test('the pattern `**` covers the whole project', () => {
    const project = synced(
      policy(['claude', 'opencode', 'gemini'], { read: ['**'], blocks: ['a.txt', 'b/c/d.txt'] }),
    );
    expect(claudeDenies(project)).toEqual(['Read(/**)']);
    expect(project.check()).toMatchObject({ exit: 0, findings: [] });
  });

  test('a generated rule ends at a word boundary', () => {
    const rule = {
      command: ['git', 'push', '--force'],
      blocks: ['git push --force origin'],
      passes: ['git push --force-with-lease'],
    };
    const project = synced(policy(EVERY_HARNESS, rule));
    expect(claudeDenies(project)).toEqual(['Bash(git push --force *)']);
    expect(project.check()).toMatchObject({ exit: 0, findings: [] });
  });

  test('a later catch-all is annotated', () => {
    const config = { permission: { read: { '*app.yml': 'deny', '*': 'allow' } } };
    expect(audit({ 'opencode.json': config }, 'rule-overridden')).toMatchObject([
      { text: '"*": "allow"', message: expect.stringContaining('*app.yml') },
    ]);
  });

  test('`**/` misses the root in OpenCode, so both patterns are written', () => {
    const project = repository({
      'opencode.json': { permission: { read: { '**/.env*': 'deny' } } },
    });
    expect(project.findings('rule-dead')).toMatchObject([{ repair: 'Add `.env*` beside it.' }]);

    const written = synced(policy(['opencode'], { read: ['**/.env*'] })).json(
      '.opencode/opencode.json',
    );
    expect(written.permission['read *']).toMatchObject({ '.env*': 'deny', '*/.env*': 'deny' });
  });

  test("Gemini CLI's project policy gives no coverage until it is named", () => {
    const dormant = { '.gemini/policies/a.toml': geminiPolicy({ commandPrefix: 'echo' }) };
    expect(repository(dormant).check()).toMatchObject({
      findings: [{ check: 'rule-dead' }],
      inventory: [],
    });

    const project = repository({
      ...dormant,
      'checkrein.toml': policy(['gemini'], { command: ['echo'] }),
    });
    expect(project.check()).toMatchObject({ exit: 1, coverage: [{ inPlace: false }] });
  });

  test('a rule names a server that is loaded under another name', () => {
    const servers = { mcpServers: { tracker: { command: 'tracker-mcp' } } };
    const project = synced(policy(['claude'], { mcp: 'plugin_tracker:delete_*' }), {
      '.mcp.json': servers,
    });
    expect(project.findings('rule-unmatched')).toMatchObject([
      { file: 'checkrein.toml', repair: expect.stringContaining('`tracker`') },
    ]);
  });
});

describe('config damaged or left stale', () => {
  test('a file that Codex has rewritten is not drift', () => {
    const project = synced(`${policy(['codex'])}[servers.a]\ncommand = "a"\ntimeout = 20000\n`, {
      [CODEX]:
        '[mcp_servers.a]\ncommand = "a" # why\ntool_timeout_sec = 20\nstartup_timeout_sec = 20\nextra = 1\n',
    });
    project.write(
      CODEX,
      '[mcp_servers.a]\ncommand = "a"\nstartup_timeout_sec = 20.0\ntool_timeout_sec = 20.0\n',
    );
    expect(project.check()).toMatchObject({ exit: 0, findings: [], changes: [] });
  });

  test('adding a server leaves every other byte', () => {
    const project = synced(`${policy(['gemini'])}[servers.a]\ncommand = "a"\n`, {
      [GEMINI]: '{"theme":"dark","mcpServers":{"old":{"command":"old"}}}',
    });
    expect(project.read(GEMINI)).toMatch(
      /^\{"theme":"dark","mcpServers":\{"old":\{"command":"old"\},.*\}\}$/s,
    );
    expect(project.json(GEMINI).mcpServers.a).toEqual({ command: 'a' });
  });

  test('a byte order mark is read past, and reported for the agents that cannot', () => {
    const marked = '\uFEFF{"mcpServers":{}}';
    const files = { '.mcp.json': marked, [GEMINI]: marked, '.github/copilot/settings.json': {} };
    expect(
      audit(files, 'config-unreadable')
        .map(({ harness }) => harness)
        .sort(),
    ).toEqual(['copilot', 'gemini']);
  });
});

describe('variable references', () => {
  test.each([
    ['.cursor/mcp.json', { mcpServers: remote({ 'X-Key': '${A_KEY}' }) }, '`${env:A_KEY}`'],
    ['opencode.json', { mcp: remote({ 'X-Key': '${A_KEY}' }, 'remote') }, '`{env:A_KEY}`'],
    [
      '.vscode/mcp.json',
      {
        inputs: [{ id: 'id' }],
        servers: remote({ Authorization: 'Bearer ${A_KEY}', B: '${input:id}' }, 'http'),
      },
      '`${env:A_KEY}`',
    ],
    [
      CODEX,
      '[mcp_servers.a]\ncommand = "a"\nenv = { A_KEY = "${A_KEY}" }\n',
      '`env_vars = ["A_KEY"]`',
    ],
  ])('in %s', (file, content, spelling) => {
    expect(audit({ [file]: content }, 'reference-unexpanded')).toMatchObject([
      { text: expect.stringContaining('${A_KEY}'), repair: expect.stringContaining(spelling) },
    ]);
  });

  test('sync writes each spelling', () => {
    const servers = `[servers.a]\nurl = "https://example.com/mcp"\nheaders = { Authorization = "Bearer \${A_KEY}" }
[servers.b]\ncommand = "b"\nenv = { B_KEY = "\${B_KEY}" }\n`;
    const project = synced(policy(['cursor', 'opencode', 'vscode', 'codex']) + servers);
    expect(project.read('.cursor/mcp.json')).toContain('"Bearer ${env:A_KEY}"');
    expect(project.read('.vscode/mcp.json')).toContain('"Bearer ${env:A_KEY}"');
    expect(project.read('.opencode/opencode.json')).toContain('"Bearer {env:A_KEY}"');
    expect(project.read(CODEX)).toContain('env_vars = ["B_KEY"]');
    expect(project.check().findings).toEqual([]);
  });
});

describe('a check that is wrong', () => {
  const source = policy(['claude', 'codex'], { command: ['sudo'] });

  test('a .github folder switches on no harness', () => {
    const project = synced(source, { '.github/workflows/ci.yml': 'on: push\n' });
    expect(project.check()).toMatchObject({ harnesses: ['claude', 'codex'], findings: [] });
  });

  test('a deleted rule is judged as committed, and check repairs nothing', () => {
    const project = synced(source);
    project.write(CLAUDE, denying());
    project.commit();
    const before = project.snapshot();
    expect(findingsIn(project, 'rule-missing')).toMatchObject([{ harness: 'claude' }]);
    expect(project.snapshot()).toEqual(before);
  });

  test('deny entries are not dangerous commands', () => {
    expect(
      repository({ [CLAUDE]: denying('Bash(sudo)', 'Bash(rm -rf /)') }).check().findings,
    ).toEqual([]);
  });
});
