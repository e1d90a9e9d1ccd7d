import { expect, test } from '@jest/globals';
import { HEAD, load, problem, rule } from './support.js';

const server = (body) => `[servers.a]\n${body}`;
const accept = (body) => `[[accept]]\nreason = "r"\n${body}`;
const tenWays = JSON.stringify('abcdefghij'.split(''));

// Each source follows one line that lists the harnesses.
test.each([
  [rule('read = ["a"]', 'allow'), 3, 'only adds restrictions'],
  [rule('read = ["a"]', 'Deny'), 3, 'Did you mean `deny`?'],
  [rule('reason = "r"'), 2, 'what it applies to'],
  [rule('read = ["a"]\nedit = ["a"]'), 5, 'one kind of call'],
  [rule('comand = ["ls"]'), 4, 'Did you mean `command`?'],
  [rule('command = "git push"'), 4, 'must be a list'],
  [rule('command = []'), 4, 'one or more words'],
  [rule('command = ["git push"]'), 4, 'its own string'],
  [rule('command = [\n"git",\n"a b",\n]'), 6, 'its own string'],
  [rule('command = ["git", ["a", ""]]'), 4, 'cannot be empty'],
  [rule('command = ["npm"]\nexcept = ["--dry-run"]'), 5, 'is a list of words'],
  [rule('command = ["npm"]\nexcept = [["--tag next"]]'), 5, 'its own string'],
  [rule('command = ["psql"]\ncontaining = [";"]'), 5, 'needs a word'],
  [rule('command = ["rm"]\noutside = true'), 5, 'only to a `read` or `edit` rule'],
  [rule('read = ["a"]\nexcept = [["b"]]'), 5, 'as one string'],
  [rule('read = ["a"]\nexcept = ["../b"]'), 5, '`..`'],
  [rule('read = ["a"]\ndeleting = true'), 5, 'only to an `edit` rule'],
  [rule('edit = ["**"]\noutside = true'), 4, 'could never match'],
  [rule('mcp = "db:*"\nexcept = ["get"]'), 5, '`server:tool`'],
  [rule('fetch = ["https://example.com"]'), 4, 'a scheme, a port or a path'],
  [rule('fetch = ["*"]\nexcept = ["localhost:3000"]'), 5, 'a scheme, a port or a path'],
  [rule('fetch = [".example.com"]'), 4, '`*.example.com`'],
  [rule('tool = "websearch"'), 4, 'Did you mean `web_search`?'],
  [rule('tool = "web_search"\nexcept = ["a"]'), 5, '`except` applies only to'],
  [rule(`command = [${Array(4).fill(tenWays).join()}]`), 4, 'limit of 1000 commands'],
  [rule('read = ".env"'), 4, 'must be a list'],
  [rule('read = ["../a"]'), 4, '`..`'],
  [rule('read = ["/srv/data/**"]'), 4, 'anchored at the project root'],
  [rule('read = ["~root/a"]'), 4, 'written `~/`'],
  [rule("edit = ['a\\b']"), 4, 'backslash'],
  [rule('read = ["a"]\nexact = true'), 5, 'only to a `command` rule'],
  [rule('mcp = "github"'), 4, '`server:tool`'],
  [rule('read = ["a"]\nguard = true'), 5, 'above the first table header'],
  [rule('id = "x"\nread = ["a"]') + rule('id = "x"\nread = ["b"]'), 6, 'also named `x`'],
  ['[[rules]]\neffect = "deny"', 2, '`[[policy.rules]]`'],
  ['[policy.rules]\neffect = "deny"', 2, 'double brackets'],
  ['gaurd = true', 2, 'Did you mean `guard`?'],
  ['guard = "yes"', 2, '"if-available"'],
  ['folders = ["nowhere"]', 2, 'no such folder'],
  ['folders = ["../other"]', 2, 'outside the project'],
  ['skills = ["."]', 2, 'SKILL.md'],
  ['[mcpServers.a]\ncommand = "a"', 2, 'Did you mean `servers`?'],
  [server('args = []'), 2, 'needs a `command` or a `url`'],
  [server('command = "a"\nurl = "https://a.example"'), 3, 'does nothing'],
  [server('url = "a.example"'), 3, 'must start with'],
  [server('command = "a"\nenv = { A = 1 }'), 4, 'in quotes'],
  [server('command = "a"\nenv = { A = "${env:A}" }'), 4, 'Write `${A}`'],
  [server('command = "a"\nenv = { A = "$HOME" }'), 4, 'Write `${HOME}`'],
  [server('command = "a"\nenv = { A = { from_env = "A", format = "x" } }'), 4, 'exactly one `{}`'],
  ['[[hooks]]\nevent = "sesion_start"\ncommand = "a"', 3, 'Did you mean `session_start`?'],
  ['[contracts.a]\ncommands = [["npm test"]]', 3, 'program alone'],
  ['[contracts.a]\ncommands = [["a"]]\nsecrets_from = "../.env"', 4, 'outside the project'],
  [accept('check = "rule-unenforced"'), 2, 'which findings'],
  [accept('check = "rule-unenforcd"\nrule = "a"'), 4, 'Did you mean `rule-unenforced`?'],
  [accept('check = "policy-weakened"\nrule = "a"'), 4, 'cannot accept it'],
  [accept('check = "rule-dead"\nrule = "a"\nuntil = "2027-02-30"'), 6, 'must be a date'],
  [accept('check = "rule-dead"\nrule = "a"\nuntil = 10:30:00'), 6, 'must be a date'],
  ['[[policy.rules]]\neffect = deny', 3, ''],
])('%j is one mistake, on line %i', (source, line, text) => {
  expect(load(HEAD + source).problems).toEqual([problem(`checkrein.toml:${line}`, text)]);
});

test.each([
  ['', 'needs `harnesses`'],
  ['harnesses = []', 'one or more agents'],
  ['harnesses = ["cluade"]', 'Did you mean `claude`?'],
  ['harness = ["claude"]', 'Did you mean `harnesses`?'],
  [Buffer.from(`\uFEFF${HEAD}`, 'utf16le'), 'Save it as UTF-8'],
])('the whole file %j is one mistake', (source, text) => {
  expect(load(source).problems).toEqual([problem('checkrein.toml:1', text)]);
});

test('lists the mistakes of every table and file at once', () => {
  const source = `harnesses = ["codx"]\ninclude = ["a.toml"]\n${rule('read = ["/a", "../b"]', 'allow')}`;
  const { problems } = load(source, { 'a.toml': server('comand = "a"') });

  expect(problems.map(({ where }) => where)).toEqual([
    'checkrein.toml:1',
    'checkrein.toml:4',
    'checkrein.toml:5',
    'checkrein.toml:5',
    'a.toml:2',
  ]);
});

const TOKEN = ['ghp', 'Zk3vQ9xTb7LmW2cRy8NdH5sFj4PaE6uGt1Xo'].join('_');

test.each([
  server(`command = "a"\nenv = { GITHUB_TOKEN = "${TOKEN}" }`),
  server(`command = "a"\nargs = ["--token", "${TOKEN}"]`),
  server(`url = "https://a.example"\nheaders = { Authorization = "Bearer ${TOKEN}" }`),
  server(`command = "a"\n# was ${TOKEN}`),
  server(`command = "a"\n${TOKEN} = 1`),
  server(`command = "a"\ntype = "${TOKEN}"`),
  server(`command = "a"\nenv = { A = ${TOKEN} }`),
  `[[hooks]]\nevent = "stop"\ncommand = "a ${TOKEN}"\n`.repeat(2) + 'timeout = 1',
])('a literal credential is refused and not shown (%#)', (source) => {
  const { problems } = load(HEAD + source);
  expect(problems.map(({ where }) => where)).toContain('checkrein.toml:4');
  expect(JSON.stringify(problems)).not.toContain(TOKEN.slice(4, 10));
});

test('a list of mistakes that is too long to read says how many it leaves out', () => {
  const { problems } = load(`harnesses = [${'1,'.repeat(1_200)}]`);
  expect(problems).toHaveLength(1_001);
  expect(problems.at(-1).text).toContain('200 left out');
});
