import { describe, expect, test } from '@jest/globals';
import { HEAD, load, policyOf, rule } from './support.js';

const WHOLE = `harnesses = ["claude-code", "codex", "windsurf", "claude"]
guard = "if-available"
folders = ["packages/*"]
skills = [".agents/skills/*"]
index_skill = true

[[policy.rules]]
effect = "deny"
command = ["git", ["push", "pull"]]
exact = true
reason = "Why."
blocks = ["git push"]

[[policy.rules]]
id = "keys"
effect = "ask"
read = [".env", "~/.ssh/**"]

[[policy.rules]]
effect = "deny"
mcp = "github:delete_*"

[servers.github]
url = "https://mcp.example.com/mcp"
headers = { Authorization = "Bearer \${TOKEN}", X-Team = { from_env = "TEAM", format = "t-{}" } }

[servers.files]
command = "node"
args = ["server.js", "\${ROOT:-.}"]
harnesses = ["claude"]

[[hooks]]
event = "session_start"
command = "sh scripts/welcome.sh"

[contracts.migrate]
commands = [["npm", "run", "migrate"]]
secrets = ["DATABASE_URL"]
secrets_from = "./.env"

[[accept]]
check = "rule-unenforced"
harness = "windsurf"
rule = "keys"
reason = "Reviewed."
until = 2027-06-30
`;

const FOLDERS = {
  'packages/a/index.js': '',
  'packages/README.md': '',
  '.agents/skills/review/SKILL.md': '',
  '.agents/skills/notes/README.md': '',
};

describe('a whole policy', () => {
  test('loads every part', () => {
    const policy = policyOf(WHOLE, FOLDERS);

    expect(policy).toMatchObject({
      sources: ['checkrein.toml'],
      harnesses: ['claude', 'codex', 'devin'],
      guard: 'if-available',
      folders: ['packages/a'],
      indexSkill: true,
      skills: [{ name: 'review', folder: '.agents/skills/review' }],
      hooks: [{ name: 'session_start sh scripts/welcome.sh' }],
      contracts: [{ name: 'migrate', extraArgs: false, secretsFrom: '.env', timeout: 120 }],
      acceptances: [{ harness: 'devin', rule: 'keys', until: '2027-06-30' }],
    });
    expect(policy.rules.map(({ name, subject }) => [name, subject])).toEqual([
      [
        'deny command git push|pull exact',
        { kind: 'command', words: [['git'], ['push', 'pull']], exact: true },
      ],
      ['keys', { kind: 'read', patterns: ['.env', '~/.ssh/**'] }],
      ['deny mcp github:delete_*', { kind: 'mcp', server: 'github', tool: 'delete_*' }],
    ]);

    const [github, files] = policy.servers;
    expect(github.transport).toBe('http');
    expect([...github.headers]).toEqual([
      ['Authorization', ['Bearer ', { variable: 'TOKEN' }]],
      ['X-Team', ['t-', { variable: 'TEAM' }]],
    ]);
    expect(files).toMatchObject({
      transport: 'stdio',
      args: [['server.js'], [{ variable: 'ROOT', fallback: '.' }]],
      harnesses: ['claude'],
    });
  });

  test.each([
    ['CRLF line ends', WHOLE.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\uFEFF${WHOLE}`],
    ['no final newline', WHOLE.trimEnd()],
  ])('is the same when saved with %s', (_, source) => {
    expect(policyOf(source, FOLDERS)).toEqual(policyOf(WHOLE, FOLDERS));
  });
});

test.each(['2027-06-30', '"2027-06-30"', '2027-06-30T23:30:00-08:00', '2027-06-30T00:10:00'])(
  'until = %s is the day as written',
  (until) => {
    const accept = `[[accept]]\ncheck = "rule-dead"\nfile = "a"\nreason = "r"\nuntil = ${until}`;
    expect(policyOf(HEAD + accept).acceptances[0].until).toBe('2027-06-30');
  },
);

test.each(['__proto__', 'constructor', 'toString'])('%s is an ordinary name', (name) => {
  const policy = policyOf(`${HEAD}[servers.${name}]
command = "x"
env = { ${name} = "1" }
[contracts.${name}]
commands = [["make"]]
${rule(`id = "${name}"\nread = ["a"]`)}`);

  expect(policy.servers.map((server) => [server.name, [...server.env.keys()]])).toEqual([
    [name, [name]],
  ]);
  expect([policy.contracts[0].name, policy.rules[0].name]).toEqual([name, name]);
  expect(load(`${HEAD}${name} = 1`).problems).toHaveLength(1);
});

test('a rule that is stated twice counts once, with the examples of both', () => {
  const { rules } = policyOf(
    HEAD + rule('read = ["a"]\nblocks = ["a"]') + rule('read = ["a"]\nblocks = ["x/a"]'),
  );
  expect(rules).toMatchObject([{ name: 'deny read a', blocks: ['a', 'x/a'] }]);
});

test('10,000 rules and 2,000 servers are within the limits', () => {
  const rules = Array.from({ length: 10_000 }, (_, n) => rule(`command = ["tool${n}", "run"]`));
  const servers = Array.from({ length: 2_000 }, (_, n) => `[servers.s${n}]\ncommand = "s"\n`);
  const policy = policyOf(HEAD + rules.join('') + servers.join(''));
  expect([policy.rules.length, policy.servers.length]).toEqual([10_000, 2_000]);
});
