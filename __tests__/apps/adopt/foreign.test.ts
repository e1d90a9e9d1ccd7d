import { describe, expect, test } from '@jest/globals';
import { stringify } from 'smol-toml';
import { deny, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { repository } from '../../support/repository.js';

const brief = (project) =>
  project.check().findings.map(({ check, harness, severity }) => `${severity} ${check} ${harness}`);

describe('a Tuff repository', () => {
  const MANIFEST = 'policies/infra/tuff.toml';
  const manifest = (rules) =>
    `id = "infra"\nversion = "1.0.0"\ndescription = "Ours"\ntype = "policy"\n${rules}`;
  const RULES = NO_FORCE_PUSH + deny({ read: ['.env', '.npmrc', 'secrets/**'] });
  const CLAUDE_RULES = [
    'Bash(git push --force *)',
    'Read(/**/.env)',
    'Read(/**/.npmrc)',
    'Read(/secrets/**)',
  ];
  const denied = (...patterns) => Object.fromEntries(patterns.map((pattern) => [pattern, 'deny']));

  const GENERATED = {
    '.claude/settings.json': { permissions: { deny: CLAUDE_RULES } },
    '.codex/rules/tuff.rules':
      'prefix_rule(pattern = ["git", "push", "--force"], decision = "forbidden")\n',
    '.opencode/opencode.json': {
      permission: {
        bash: denied('git push --force *'),
        read: denied('.env', '*/.env', '.npmrc', '*/.npmrc', 'secrets/**'),
      },
    },
  };

  function lock(version, { accepted = true } = {}) {
    const source =
      version === 1
        ? { source: 'local', source_path: 'policies/infra' }
        : { source: { kind: 'local', path: 'policies/infra' } };
    const row = (target, more) => ({
      name: 'infra',
      type: 'policy',
      target,
      installed_path: `.${target}/policies/infra`,
      sha256: '0',
      ...source,
      ...more,
    });
    const capabilities = [
      row('claude', {
        managed_permissions: CLAUDE_RULES.map((rule) => ({
          settingsPath: '.claude/settings.json',
          list: 'deny',
          rule,
        })),
      }),
      row(
        'codex',
        accepted && {
          unenforced_rules: [{ rule: 2, description: 'deny read', reason: 'No path rules.' }],
        },
      ),
      row('opencode'),
      row('pi'),
    ];
    return version === 3 ? { version, capabilities } : stringify({ version, capabilities });
  }
  const installed = (files) =>
    repository({ [MANIFEST]: manifest(RULES), 'tuff.lock': lock(3), ...GENERATED, ...files });

  test.each([1, 2, 3])('with a version %d lock is clean, with the same accepted gap', (version) => {
    const project = installed({ 'tuff.lock': lock(version) });
    expect(project.check()).toMatchObject({ exit: 0, mode: 'foreign', changes: [] });
    expect(brief(project)).toEqual(['notice rule-unenforced codex']);
    expect(project.check('--strict').exit).toBe(1);
  });

  test('drifts when a generated rule is removed, and is not told to sync', () => {
    const project = installed({ '.codex/rules/tuff.rules': '' });
    const [finding] = project.findings('rule-missing');
    expect(finding).toMatchObject({ harness: 'codex', repair: expect.stringContaining('Tuff') });
    expect(finding.repairCommand).toBeUndefined();
    expect(project.run('sync').status).toBe(2);
  });

  test('has a stale rule when one leaves the manifest', () => {
    expect(brief(installed({ [MANIFEST]: manifest(NO_FORCE_PUSH) }))).toEqual([
      'error rule-stale claude',
    ]);
  });

  test('is read from the installed copy when there is no manifest', () => {
    const copies = Object.fromEntries(
      ['claude', 'codex', 'opencode'].map((target) => [
        `.${target}/policies/infra/policy.toml`,
        RULES,
      ]),
    );
    const project = repository({ 'tuff.lock': lock(3), ...GENERATED, ...copies });
    const { exit, coverage } = project.check();
    expect([exit, coverage.length]).toEqual([0, 6]);
  });

  test("counts Tuff's own hook only while it is registered", () => {
    const project = installed({ 'tuff.lock': lock(3, { accepted: false }) });
    expect(brief(project)).toEqual(['error rule-unenforced codex']);
    const hooks = [
      { type: 'command', command: 'tuff policy evaluate --harness codex --policy infra' },
    ];
    project.write('.codex/hooks.json', { hooks: { PreToolUse: [{ hooks }] } });
    expect(brief(project)).toEqual([]);
  });

  test('with no lock is checked for the targets of its config', () => {
    const project = repository({
      [MANIFEST]: manifest(NO_FORCE_PUSH),
      'tuff.config.json': { agents: ['claude-code'] },
    });
    expect(brief(project)).toEqual(['error rule-missing claude']);
  });

  test("tells from the lock's copy that a server was edited by hand", () => {
    const row = {
      name: 'db',
      type: 'mcp-server',
      target: 'claude',
      installed_path: '.claude/mcp-servers/db',
      server: { command: 'db', url: null },
    };
    const project = repository({
      'tuff.lock': { version: 3, capabilities: [row] },
      '.mcp.json': { mcpServers: { db: { command: 'other' } } },
    });
    expect(project.check().findings).toMatchObject([
      { check: 'server-diverged', field: 'command', moved: 'harness' },
    ]);
  });

  test('has stale commands in Codex and OpenCode too', () => {
    const line = (word) => `prefix_rule(pattern = ["${word}"], decision = "forbidden")`;
    const row = (target, settingsPath, spell) => ({
      name: 'infra',
      type: 'policy',
      target,
      installed_path: 'copy',
      managed_permissions: ['kept', 'gone'].map((word) => ({
        settingsPath,
        list: 'deny',
        rule: spell(word),
      })),
    });
    const capabilities = [
      row('codex', '.codex/rules/tuff.rules', line),
      row('opencode', '.opencode/opencode.json', (word) => `bash ${word} *`),
    ];
    const project = repository({
      'tuff.lock': { version: 3, capabilities },
      'copy/policy.toml': deny({ command: ['kept'] }),
      '.codex/rules/tuff.rules': `${line('kept')}\n${line('gone')}\n`,
      '.opencode/opencode.json': { permission: { bash: denied('kept *', 'gone *') } },
    });
    expect(brief(project).toSorted()).toEqual([
      'error rule-stale codex',
      'error rule-stale opencode',
    ]);
  });

  test('does not call the server of one of its tools undeclared', () => {
    const capabilities = [
      { name: 'db', type: 'mcp-server', server: { command: 'db' } },
      { name: 'scan', type: 'tool', managed_mcp_entry: { configPath: '.mcp.json' } },
    ].map((row) => ({ ...row, target: 'claude', installed_path: 'copy' }));
    const project = repository({
      'tuff.lock': { version: 3, capabilities },
      'copy/run.sh': '',
      '.mcp.json': {
        mcpServers: { db: { command: 'db' }, scan: { command: 'sh' }, own: { command: 'own' } },
      },
    });
    expect(project.check().findings).toMatchObject([{ check: 'server-undeclared', server: 'own' }]);
  });

  test('lacks a Codex hook that is registered where Codex never looks', () => {
    const hook = { settingsPath: '.agents/hook.json', command: 'sh copy/run.sh' };
    const row = {
      name: 'lint',
      type: 'hook',
      target: 'codex',
      installed_path: 'copy',
      managed_hooks: [hook],
    };
    const project = repository({
      'tuff.lock': { version: 3, capabilities: [row] },
      'copy/run.sh': '',
      [hook.settingsPath]: {
        hooks: { pre_tool_execution: [{ hooks: [{ command: hook.command }] }] },
      },
    });
    expect(project.findings('file-drifted')).toMatchObject([
      { harness: 'codex', message: expect.stringContaining('.codex/hooks.json') },
    ]);
  });

  test('needs no second OpenCode pattern after a closing star', () => {
    const project = repository({
      [MANIFEST]: manifest(deny({ read: ['keys/*'] })),
      '.opencode/opencode.json': { permission: { read: denied('keys/*') } },
    });
    expect(project.check()).toMatchObject({ mode: 'foreign', findings: [] });
  });

  test('still has the agents audited that Tuff does not write for', () => {
    expect(brief(installed({ '.gemini/settings.json': '{ "a": 1, }' }))).toContain(
      'error config-unreadable gemini',
    );
  });

  test('with neither rules nor servers in its lock gets the whole audit', () => {
    const project = repository({
      'tuff.lock': { version: 3, capabilities: [] },
      '.claude/settings.json': { permissions: { deny: ['Bash(sudo *)'] } },
      'opencode.json': {},
    });
    expect(brief(project)).toEqual(['warning harnesses-disagree claude']);
  });

  test('with a lock of an unknown version does not pass', () => {
    expect(installed({ 'tuff.lock': { version: 9 } }).check()).toMatchObject({
      exit: 2,
      findings: [{ file: 'tuff.lock' }],
    });
  });
});

describe('a buddy-agent-harness repository', () => {
  const GOLDEN = '.agents/buddy-agent-harness/mcp.toml';
  const golden = (url) =>
    server('docs', { url, headers: { Authorization: 'Bearer ${KEY}' }, description: 'Docs' });
  const cursor = (url) => ({
    mcpServers: { docs: { url, headers: { Authorization: 'Bearer ${env:KEY}' } } },
  });
  const [OLD, NEW, OTHER] = ['old', 'new', 'other'].map((host) => `https://${host}.example/`);
  const projected = () =>
    repository({
      [GOLDEN]: golden(OLD),
      '.cursor/mcp.json': cursor(OLD),
      '.gemini/settings.json': {
        mcpServers: { docs: { httpUrl: OLD, headers: { Authorization: 'Bearer ${KEY}' } } },
      },
    });
  const movedIn = (project) =>
    project.findings('server-diverged').find(({ harness }) => harness === 'cursor').moved;

  test('is clean as projected, and a target that does not exist is no drift', () => {
    expect(projected().check()).toMatchObject({
      mode: 'foreign',
      findings: [],
      harnesses: ['cursor', 'gemini'],
    });
  });

  describe.each([
    ['source', NEW, OLD],
    ['harness', OLD, NEW],
    ['both', NEW, OTHER],
  ])('knows that %s moved', (moved, inGolden, inCursor) => {
    const edit = (project) => {
      project.write(GOLDEN, golden(inGolden));
      project.write('.cursor/mcp.json', cursor(inCursor));
    };

    test('from the record', () => {
      const project = projected();
      edit(project);
      expect(movedIn(project)).toBe('unknown');
      project.write('.agents/buddy-agent-harness/mcp.projected.json', {
        targets: { '.cursor/mcp.json': { docs: { url: OLD } } },
      });
      expect(movedIn(project)).toBe(moved);
    });

    test('from the history', () => {
      const project = projected();
      project.commit();
      edit(project);
      project.commit();
      expect(movedIn(project)).toBe(moved);
    });
  });
});
