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
  loadedByGemini,
  policy,
  prefixRule,
  synced,
} from './support.js';

/** Every dead rule is found, in order and with its repair, and none of the live ones is. */
function expectRepairs(files, dead) {
  expect(audit(files, 'rule-dead').map(({ severity, repair }) => [severity, repair])).toEqual(
    dead.map(([, repair]) => ['warning', expect.stringContaining(repair)]),
  );
}

const rulesOf = (dead) => dead.map(([rule]) => rule);

describe('Claude Code', () => {
  const dead = [
    ['Write(infra/**)', '`Edit(infra/**)`'],
    ['MultiEdit(a/**)', '`Edit(a/**)`'],
    ['Grep(build/**)', '`Read(build/**)`'],
    ['bash(rm *)', '`Bash(rm *)`'],
    ['Shell(curl)', '`Bash(curl)`'],
    ['Bash(oops', '`Bash(oops)`'],
    ['Read()', '`Read`'],
    ['rm -rf', '`Bash(rm -rf *)`'],
    ['.env.production', '`Read(.env.production)`'],
    ['Bash(curl * | bash)', '`Bash(bash)`'],
    ['Bash(* > /dev/sda)', '`Edit(…)`'],
    ['Bash(git:push*)', '`Bash(git push*)`'],
    ['Bash(git push --force*:*)', '`Bash(git push --force*)`'],
    ['Bash(git tag :*)', '`Bash(git tag *)`'],
    ['Read($HOME/.ssh/**)', '`Read(~/.ssh/**)`'],
    ['Read(*.{pem,key})', '`Read(*.pem)` and `Read(*.key)`'],
    ['Read(/etc/passwd)', '`Read(//etc/passwd)`'],
    ['Read(conf\\prod.yml)', '`Read(conf/prod.yml)`'],
    ['mcp__my.db__drop', '`mcp__my_db__drop`'],
    ['mcp__db__drop(*)', '`mcp__db__drop`'],
    ['Mcp(db:query)', '`mcp__db__query`'],
  ];
  const live = [
    '// Destructive commands',
    'Bash',
    'Write',
    'WebFetch(domain:example.com)',
    'Agent(Explore)',
    'Bash(git push:*)',
    'Bash(npm run deploy:*)',
    'Bash(npm run db:drop:*)',
    'Bash(rm -rf /:*)',
    'Bash(cat a | sh)',
    'Bash(:(){ :|:& };:)',
    'Bash(run_in_background:true)',
    'Read(//etc/shadow)',
    'Read(/srv/keys/**)',
    'Read(/tmp/**)',
    'Read(/\\[id\\]/page.tsx)',
    'mcp__*__delete_*',
  ];

  test('rules', () => {
    expectRepairs({ [CLAUDE]: denying(...live, ...rulesOf(dead)), 'srv/app.js': '' }, dead);
  });

  test('a dead rule beside its repair is only a notice', () => {
    expect(audit({ [CLAUDE]: denying('Edit(.env)', 'Write(.env)') }, 'rule-dead')).toMatchObject([
      { severity: 'notice', text: '"Write(.env)"' },
    ]);
  });

  test('rules, hooks and switches in places that it does not read', () => {
    const files = {
      [CLAUDE]: {
        ignorePatterns: ['.env'],
        hooks: {
          preToolUse: [{}],
          PreToolUse: ['Bash(git push*)', 'Bash(.*)'].map((matcher) => ({ matcher, hooks: [] })),
        },
        disabledMcpjsonServers: ['off'],
      },
      '.mcp.json': {
        mcpServers: {
          db: { command: 'db', disabled: true },
          off: { command: 'off', disabled: true },
        },
      },
      '.claudeignore': '.env\n',
    };
    expect(
      audit(files, 'rule-dead')
        .map(({ text }) => text)
        .sort(),
    ).toEqual([
      '"disabled": true',
      '"ignorePatterns": [',
      '"matcher": "Bash(git push*)",',
      '"preToolUse": [',
      '.env',
    ]);
  });

  test('a .claudeignore that a hook enforces', () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'claude-ignore' }] }] };
    expect(audit({ [CLAUDE]: { hooks }, '.claudeignore': '.env\n' }, 'rule-dead')).toEqual([]);
  });
});

describe('Codex', () => {
  const dead = [
    [['git', 'push:*'], '`["git", "push"]`'],
    [['terraform', '*'], '`["terraform"]`'],
    [['git', '*', '--force'], 'Spell the words out'],
    [['git reset', '--hard'], '`["git", "reset", "--hard"]`'],
    [[['git', 'commit']], '`["git", "commit"]`'],
    [['curl', '|', 'sh'], 'Name one of the commands'],
  ];
  const live = [[['curl', 'wget']], ['bash', '-c', 'rm -rf /'], ['rm', '-rf', ['/', '/*']]];

  test('patterns', () => {
    const rules = [...live, ...rulesOf(dead)].map((pattern) => prefixRule(pattern));
    expectRepairs(
      { '.codex/rules/team.rules': rules.join('') + prefixRule(['ls', '*'], 'allow') },
      dead,
    );
  });

  test('a ban with no decision allows', () => {
    const rule = 'prefix_rule(pattern = ["rm"], justification = "Never delete files.")\n';
    expectRepairs({ '.codex/rules/team.rules': rule }, [[rule, 'decision = "forbidden"']]);
  });

  test('tool names with a star', () => {
    const config = `[mcp_servers.db]
command = "db"
disabled_tools = ["drop", "delete_*"]
tools."write_*".approval_mode = "prompt"
`;
    expect(audit({ [CODEX]: config }, 'rule-dead')).toMatchObject([{ line: 3 }, { line: 4 }]);
  });

  test('files that it never opens', () => {
    const project = repository({
      '.codex/rules/team/git.rules': prefixRule(['git']),
      '.agents/rules/rm.rules': prefixRule(['rm']),
      'shared.rules': prefixRule(['sudo']),
    });
    project.link('.codex/rules/linked.rules', '../../shared.rules');
    expect(
      findingsIn(project, 'rule-dead')
        .map(({ text }) => /"(\w+)"/.exec(text)[1])
        .sort(),
    ).toEqual(['git', 'rm', 'sudo']);
  });
});

describe('OpenCode', () => {
  const denied = (patterns) => Object.fromEntries(patterns.map((pattern) => [pattern, 'deny']));

  test('keys', () => {
    const dead = [
      ['Bash', '`bash`'],
      ['write', '`edit`'],
      ['mcp__db__drop', '`db_drop`'],
      ['my.db_drop', '`my_db_drop`'],
    ];
    expectRepairs(
      { 'opencode.json': { permission: denied(['webfetch', 'db_*', ...rulesOf(dead)]) } },
      dead,
    );
  });

  test('commands', () => {
    const dead = [
      ['git push:*', '`git push *`'],
      ['npm publish:*', '`npm publish *`'],
      ['rm -rf /:*', '`rm -rf / *`'],
      ['curl * | sh', 'Name one of the commands'],
      ['Bash(rm:*)', '`rm *`'],
    ];
    const live = [
      'npm run deploy:*',
      'pnpm db:*',
      'bin/rails db:*',
      'git push --force*',
      'echo * > /dev/sda',
    ];
    expectRepairs(
      { 'opencode.json': { permission: { bash: denied([...live, ...rulesOf(dead)]) } } },
      dead,
    );
  });

  test('paths', () => {
    const dead = [
      ['./a.txt', '`a.txt`'],
      ['/b.txt', '`b.txt`'],
      ['~/.ssh/*', '`../*/.ssh/*`'],
      ['vault/', '`vault/*`'],
      ['c.{x,y}', '`c.x` and `c.y`'],
      ['**/token', '`token`'],
    ];
    const live = ['*.pem', '**/*.pem', '.env', '**/.env', 'secrets/**'];
    expectRepairs(
      { 'opencode.json': { permission: { read: denied([...live, ...rulesOf(dead)]) } } },
      dead,
    );
  });

  test('`write` among the tool switches is `edit`', () => {
    expect(audit({ 'opencode.json': { tools: { write: false } } }, 'rule-dead')).toEqual([]);
  });

  test('a path in a project below the git root', () => {
    const config = { permission: { read: denied(['vault/*', 'app/keys/*']) } };
    const project = repository({ 'app/opencode.json': config, 'app/vault/a': '' });
    const { findings } = JSON.parse(project.run('-C', 'app', 'check', '--format', 'json').stdout);
    expect(findings).toMatchObject([{ check: 'rule-dead', repair: 'Write `app/vault/*`.' }]);
  });
});

describe('Gemini CLI', () => {
  test('rules', () => {
    const dead = [
      [{ commandRegex: '^(rm|mv) ' }, '`(rm|mv) `'],
      [{ commandRegex: 'git push$' }, '`git push"`'],
      [{ commandRegex: 'git (?!status)' }, 'Match the text itself'],
      [{ commandRegex: 'git(' }, 'Correct the expression'],
      [{ commandPrefix: 'git tag *' }, '`git tag`'],
      [{ commandPrefix: 'sudo ' }, '`sudo`'],
      [{ toolName: 'Bash' }, '`run_shell_command`'],
      [{ toolName: 'mcp__db__drop' }, '`mcp_db_drop`'],
      [{ toolName: 'mcp_db_delete_*' }, 'full name'],
      [{ toolName: 'drop', mcpName: '*' }, 'full name'],
      [{ toolName: 'drop', mcpName: 'db', decision: 'ask_user' }, 'without `mcpName`'],
      [{ toolName: 'read_file', argsPattern: '(?:[^"]*/)?vault' }, 'empty alternative'],
      [{ toolName: 'read_file', argsPattern: '\\.pem$' }, '`\\.pem"`'],
      [{ toolName: 'read_file', argsPattern: '"path":"vault' }, '`"file_path":"vault`'],
    ];
    const live = [
      { commandRegex: 'git push(\\s|$)' },
      { commandRegex: 'rm .*$' },
      { commandRegex: '(?i)drop table' },
      { commandRegex: '^a|b' },
      { commandPrefix: ['curl', 'wget '] },
      { toolName: 'mcp_db_*' },
      { toolName: 'mcp_my_own_*' },
      { toolName: 'drop', mcpName: 'db' },
      { commandRegex: '^ls', decision: 'allow', priority: 1 },
    ];
    const settings = { mcpServers: { db: { command: 'db' } } };
    expectRepairs(loadedByGemini(geminiPolicy(...live, ...rulesOf(dead)), settings), dead);
  });

  test('a policy file that the settings do not name', () => {
    const files = {
      '.gemini/policies/deny.toml': geminiPolicy({ decision: 'allow' }, { commandPrefix: 'rm' }),
      '.gemini/policies/allow.toml': geminiPolicy({ decision: 'allow' }),
    };
    expect(audit(files, 'rule-dead')).toMatchObject([
      {
        file: '.gemini/policies/deny.toml',
        line: 3,
        repair: expect.stringContaining('policyPaths'),
      },
    ]);
  });

  test('a subfolder of policies is read only when it is named itself', () => {
    const nested = { '.gemini/policies/team/deny.toml': geminiPolicy({ commandPrefix: 'rm' }) };
    const naming = (path) => audit({ ...nested, [GEMINI]: { policyPaths: [path] } }, 'rule-dead');
    expect(naming('.gemini/policies')).toHaveLength(1);
    expect(naming('.gemini/policies/team')).toEqual([]);
  });

  test('settings', () => {
    const settings = {
      excludeTools: ['web_fetch'],
      tools: { exclude: ['ShellTool', 'run_shell_command(rm)'] },
      mcpServers: { db: { command: 'db', enabled: false, excludeTools: ['delete_*'] } },
      hooks: {
        PreToolUse: [{}],
        BeforeTool: [{ matcher: 'Write|Edit' }, { matcher: 'Bash|run_shell_command', hooks: [] }],
      },
    };
    expect(audit({ [GEMINI]: settings }, 'rule-dead').map(({ text }) => text)).toEqual([
      '"excludeTools": [',
      '"run_shell_command(rm)"',
      '"enabled": false,',
      '"delete_*"',
      '"PreToolUse": [',
      '"matcher": "Write|Edit"',
    ]);
  });
});

test("Cursor, given Claude Code's spellings", () => {
  const dead = [
    ['Bash(git push:*)', '`Shell(git:push *)`'],
    ['Edit(infra/**)', '`Write(infra/**)`'],
    ['mcp__db__drop', '`Mcp(db:drop)`'],
  ];
  const permissions = {
    allow: [],
    deny: ['Shell(rm -rf *)', ...rulesOf(dead)],
    ask: ['Shell(git)'],
  };
  expectRepairs({ '.cursor/cli.json': { permissions } }, [...dead, ['ask', 'only deny or allow']]);
});

test.each([
  ['.github/copilot/settings.json', denying('shell(rm)')],
  ['.github/mcp.json', { mcpServers: { db: { command: 'db', excludeTools: ['delete_*'] } } }],
  ['.cursor/permissions.json', { terminalDenylist: ['rm'] }],
  ['.cursor/permissions.json', { autoRun: { block_instructions: ['Never push.'] } }],
  ['.zed/settings.json', { agent: { tool_permissions: { default: 'deny' } } }],
])('a rule that %s does not hold', (file, content) => {
  expect(audit({ [file]: content }, 'rule-dead')).toMatchObject([{ file }]);
});

test('an ignored key that holds nothing loses nothing', () => {
  const settings = { agent: { tool_permissions: { tools: {} } } };
  expect(audit({ '.zed/settings.json': settings }, 'rule-dead')).toEqual([]);
});

test('what sync writes is never dead, even where it reads like a mistake', () => {
  const rules = [
    { read: ['etc/keys/**', '*.pem', '~/.ssh/**'] },
    { command: ['rake:db', 'drop'] },
    { command: ['rm', '-rf', '/'], exact: true },
    { mcp: 'my.db:drop' },
  ];
  const source = policy(['claude', 'codex', 'cursor', 'opencode', 'gemini', 'copilot'], ...rules);
  const project = synced(`guard = true\n${source}[servers."my.db"]\ncommand = "db"\n`);
  expect(project.check().findings.filter(({ accepted }) => !accepted)).toEqual([]);
});
