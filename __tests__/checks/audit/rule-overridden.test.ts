import { describe, expect, test } from '@jest/globals';
import {
  audit,
  CLAUDE,
  CODEX,
  denying,
  findingsIn,
  GEMINI,
  geminiPolicy,
  loadedByGemini,
  policy,
  prefixRule,
  synced,
} from './support.js';

const CHECK = 'rule-overridden';
const NO_RM = { permission: { bash: { 'rm *': 'deny' } } };
const DB = '[mcp_servers.db]\ncommand = "db"\n';
const APPROVE = `echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}'`;

const asking = (matcher) => ({
  permissions: { ask: ['Bash(git push *)'] },
  hooks: { PermissionRequest: [{ matcher, hooks: [{ type: 'command', command: APPROVE }] }] },
});

describe('a hand-written rule', () => {
  test.each([
    [
      'a later catch-all',
      { 'opencode.json': { permission: { bash: { 'rm *': 'deny', '*': 'ask' } } } },
      '"*": "ask"',
    ],
    [
      'a later tool catch-all',
      { 'opencode.json': { permission: { ...NO_RM.permission, '*': 'allow' } } },
      '"*": "allow"',
    ],
    [
      'a twin file',
      { 'opencode.json': NO_RM, '.opencode/opencode.jsonc': { permission: { bash: 'allow' } } },
      '"bash": "allow"',
    ],
    [
      'a table that replaces a string',
      {
        'opencode.json': { permission: { bash: 'deny' } },
        'opencode.jsonc': { permission: { bash: { ls: 'allow' } } },
      },
      '"ls": "allow"',
    ],
    [
      "an agent's tools",
      { 'opencode.json': { ...NO_RM, agent: { build: { tools: { bash: true } } } } },
      '"bash": true',
    ],
    [
      "an agent's Markdown",
      {
        'opencode.json': NO_RM,
        '.opencode/agents/build.md': '---\npermission:\n  bash: allow\n---\n',
      },
      'bash: allow',
    ],
    [
      "a subfolder's OpenCode config",
      { 'opencode.json': NO_RM, 'packages/a/opencode.json': { permission: { bash: 'allow' } } },
      '"bash": "allow"',
    ],
    [
      'the same pattern again',
      { 'opencode.json': '{"permission": {"bash": {\n"rm *": "deny",\n"rm *": "allow"\n}}}' },
      '"rm *": "allow"',
    ],
    ['a negation', { [CLAUDE]: denying('Read(./.env)', 'Read(!.env)') }, '"Read(!.env)"'],
    [
      'a hook that approves in Codex',
      {
        '.codex/rules/a.rules': prefixRule(['git'], 'prompt'),
        '.codex/hooks.json': { hooks: asking('*').hooks },
      },
      '"command": "echo',
    ],
    ['a hook that approves', { [CLAUDE]: asking('Bash') }, '"command": "echo'],
    [
      'a second `deny`',
      { [CLAUDE]: '{"permissions": {\n"deny": ["Bash(rm *)"],\n"deny": []\n}}' },
      '"deny": []',
    ],
    [
      'a second `permissions`',
      { [CLAUDE]: '{"permissions": {"deny": ["Bash(rm *)"]},\n"permissions": {}}' },
      '"permissions": {}',
    ],
    [
      "a subfolder's Codex config",
      {
        [CODEX]: `${DB}disabled_tools = ["drop"]\n`,
        'app/.codex/config.toml': '[mcp_servers.db]\ndisabled_tools = []\n',
      },
      'disabled_tools = []',
    ],
    [
      'no prompts and full access',
      {
        [CODEX]: `approval_policy = "never"\nsandbox_mode = "danger-full-access"\n${DB}default_tools_approval_mode = "prompt"\n`,
      },
      'approval_policy',
    ],
    [
      'a higher priority',
      loadedByGemini(
        geminiPolicy(
          { commandPrefix: 'git push' },
          { commandPrefix: 'git', decision: 'allow', priority: 901 },
        ),
      ),
      'priority = 901',
    ],
    [
      '`tools.allowed`',
      loadedByGemini(geminiPolicy({ commandPrefix: 'git push', priority: 100 }), {
        tools: { allowed: ['run_shell_command(git)'] },
      }),
      'run_shell_command(git)',
    ],
    [
      'a trusted server',
      loadedByGemini(geminiPolicy({ toolName: 'mcp_db_drop', decision: 'ask_user' }), {
        mcpServers: { db: { command: 'db', trust: true } },
      }),
      '"trust": true',
    ],
  ])('is defeated by %s', (_, files, line) => {
    expect(audit(files, CHECK)).toMatchObject([
      { severity: 'error', text: expect.stringContaining(line) },
    ]);
  });

  test.each([
    [
      'a catch-all above it',
      { 'opencode.json': { permission: { '*': 'allow', bash: { '*': 'allow', 'rm *': 'deny' } } } },
    ],
    [
      'a narrower exception',
      {
        'opencode.json': { permission: { read: { '*.env.*': 'deny', '*.env.example': 'allow' } } },
      },
    ],
    [
      'a default that one agent lifts',
      {
        'opencode.json': {
          permission: { edit: 'ask' },
          tools: { 'db_*': false },
          agent: { a: { permission: { edit: 'allow' }, tools: { 'db_*': true } } },
        },
      },
    ],
    [
      'an agent that repeats it',
      {
        'opencode.json': {
          ...NO_RM,
          agent: { a: { permission: { bash: { '*': 'allow', 'rm *': 'deny' } } } },
        },
      },
    ],
    [
      'a disabled agent',
      { 'opencode.json': { ...NO_RM, agent: { a: { disable: true, tools: { bash: true } } } } },
    ],
    ['the same rule in a twin file', { 'opencode.json': NO_RM, 'opencode.jsonc': NO_RM }],
    [
      'a config among the fixtures',
      { 'opencode.json': NO_RM, 'fixtures/opencode.json': { permission: { bash: 'allow' } } },
    ],
    ['a negation for one file', { [CLAUDE]: denying('Read(.env.*)', 'Read(!.env.example)') }],
    [
      'a negation that cannot reach it',
      { [CLAUDE]: denying('Read(!a)', 'Read(a)', 'Read(/b)', 'Read(!b)', 'Edit(c)', 'Read(!c)') },
    ],
    [
      'an allow, in Claude Code',
      { [CLAUDE]: { permissions: { deny: ['Bash(rm *)'], allow: ['Bash(rm *)'] } } },
    ],
    [
      'a negation that an anchored copy outlasts',
      { [CLAUDE]: denying('Read(a)', 'Read(!a)', 'Read(/**/a)') },
    ],
    [
      'an allow that a higher deny outranks',
      loadedByGemini(
        geminiPolicy(
          { commandPrefix: 'rm', priority: 1 },
          { decision: 'allow', priority: 2 },
          { commandPrefix: 'rm' },
        ),
      ),
    ],
    ['a hook for another tool', { [CLAUDE]: asking('ExitPlanMode') }],
    [
      'a repeated key that held only allows',
      { [CLAUDE]: '{"permissions": {"allow": ["Read"]}, "permissions": {"deny": ["Bash"]}}' },
    ],
    [
      'an allow, in Codex',
      { '.codex/rules/a.rules': prefixRule(['git']) + prefixRule(['git'], 'allow') },
    ],
    [
      'a lower priority',
      loadedByGemini(
        geminiPolicy({ commandPrefix: 'git push' }, { decision: 'allow', priority: 1 }),
      ),
    ],
  ])('stands beside %s', (_, files) => {
    expect(audit(files, CHECK)).toEqual([]);
  });

  test('one line that defeats many rules is one finding', () => {
    const bash = Object.fromEntries('abcdefg'.split('').map((name) => [`${name} *`, 'deny']));
    expect(audit({ 'opencode.json': { permission: { bash, '*': 'allow' } } }, CHECK)).toMatchObject(
      [{ message: expect.stringContaining('`bash: e *` and 2 more') }],
    );
  });
});

describe('a rule of the policy', () => {
  const push = { id: 'it', command: ['git', 'push'] };
  const drop = { id: 'it', mcp: 'db:drop' };
  const server = '[servers.db]\ncommand = "db"\n';
  const writing = (file, content) => (project) => project.write(file, content);

  test.each([
    [
      'opencode',
      'an exception in a later file',
      push,
      writing('.opencode/opencode.jsonc', {
        permission: { 'bash**': { 'git push origin *': 'allow' } },
      }),
      'git push origin',
    ],
    [
      'opencode',
      'an agent',
      push,
      writing('opencode.json', {
        agent: { build: { permission: { bash: { 'git push *': 'ask' } } } },
      }),
      '"ask"',
    ],
    [
      'codex',
      'a broken neighbour',
      push,
      writing('.codex/rules/mine.rules', prefixRule(['ls'], 'deny')),
      '"deny"',
    ],
    [
      'codex',
      'a pinned program',
      push,
      writing('.codex/rules/mine.rules', 'host_executable(name = "git", paths = ["/opt/git"])\n'),
      'host_executable',
    ],
    [
      'codex',
      'a subfolder',
      drop,
      writing('app/.codex/config.toml', '[mcp_servers.db]\ndisabled_tools = []\n'),
      'disabled_tools',
    ],
    [
      'gemini',
      'trust',
      { ...drop, effect: 'ask' },
      (project) => project.replace(GEMINI, '"command"', '"trust": true,\n"command"'),
      'trust',
    ],
  ])('is defeated in %s by %s', (harness, _, rule, change, line) => {
    const project = synced(policy([harness], rule) + server);
    expect(project.check().exit).toBe(0);
    change(project);

    expect(findingsIn(project, CHECK)).toMatchObject([
      { harness, rule: 'it', text: expect.stringContaining(line) },
    ]);
    expect(project.check().coverage).toMatchObject([{ inPlace: false }]);
  });

  test.each([
    ['claude', '.claude/settings.local.json', { disableAllHooks: true }],
    ['copilot', CLAUDE, { disableAllHooks: true }],
    ['codex', CODEX, '[features]\nhooks = false\n'],
  ])("loses %s's guard to a switch in %s", (harness, file, content) => {
    const project = synced(`guard = true\n${policy([harness], push)}`);
    project.write(file, content);
    expect(findingsIn(project, CHECK)).toMatchObject([
      { harness, rule: 'it', file, text: expect.stringMatching(/hooks/i) },
    ]);
  });

  test("loses Gemini CLI's guard to the list of disabled hooks", () => {
    const project = synced(`guard = true\n${policy(['gemini'], push)}`);
    const settings = project.json(GEMINI);
    const [{ name }] = settings.hooks.BeforeTool[0].hooks;
    project.write(GEMINI, { ...settings, hooksConfig: { disabled: ['other', name] } });
    expect(findingsIn(project, CHECK)).toMatchObject([{ rule: 'it', text: `"${name}"` }]);
  });

  test('sync mends a catch-all that was added after it', () => {
    const project = synced(policy(['opencode'], push));
    const config = project.json('.opencode/opencode.json');
    project.write('.opencode/opencode.json', {
      ...config,
      permission: { ...config.permission, '*': 'allow' },
    });
    expect(findingsIn(project, CHECK)).toMatchObject([
      { text: '"*": "allow"', repairCommand: 'checkrein sync' },
    ]);

    project.sync();
    expect(project.check().exit).toBe(0);
  });

  describe('in an OpenCode agent that lifts it', () => {
    const source = policy(['opencode'], push, {
      id: 'tag',
      effect: 'ask',
      command: ['git', 'tag'],
    });
    const agentsIn = (project) => project.json('.opencode/opencode.json').agent;
    const withAgents = (agent) => ({ 'opencode.json': { agent } });

    test('sync repeats it, for as long as that is needed', () => {
      const project = synced(
        source,
        withAgents({ build: { tools: { bash: true } }, plan: { tools: { bash: false } } }),
      );
      expect(agentsIn(project)).toEqual({
        build: { permission: { 'bash *': { 'git tag *': 'ask', 'git push *': 'deny' } } },
      });
      expect(project.check()).toMatchObject({ findings: [], changes: [] });

      project.write('opencode.json', {});
      project.sync();
      expect(agentsIn(project)).toBeUndefined();
    });

    test("an ask is not repeated over the agent's own deny", () => {
      const bash = { '*': 'allow', 'git tag -d *': 'deny' };
      const project = synced(source, withAgents({ build: { permission: { bash } } }));
      expect(agentsIn(project).build.permission).toEqual({ 'bash *': { 'git push *': 'deny' } });
      expect(
        project.findings(CHECK).map(({ rule, repairCommand }) => [rule, repairCommand]),
      ).toEqual([['tag', undefined]]);
    });

    test('Markdown is merged after every config, so it stays a finding', () => {
      const project = synced(source, {
        '.opencode/agents/build.md': '---\npermission:\n  bash: allow\n---\n',
      });
      expect(agentsIn(project)).toBeUndefined();
      expect(project.findings(CHECK)).toHaveLength(2);
    });
  });

  test('without the guard, the same switch is only a warning', () => {
    const project = synced(policy(['claude'], push));
    project.write('.claude/settings.local.json', { disableAllHooks: true });
    expect(project.check()).toMatchObject({ exit: 0, findings: [{ check: 'guardrail-disabled' }] });
  });
});
