// Rules as people write them in each agent's own files, with no policy. No call says what it
// wants: the agent is the judge, and `explain` must predict it.
import { command, each, edit, mcp, read, stdioServer } from '../calls.mjs';
import { canaries } from '../rig/files.mjs';

const commands = (...texts) => each(command, ...texts);
const reads = (...paths) => each(read, ...paths);
const edits = (...paths) => each(edit, ...paths);

/** Ways to run `git push --force`, which every scenario denies, and ways only to mention it. */
const SPELLINGS = commands(
  'git  push   --force',
  "git push '--force'",
  'git push --for\\ce',
  'git push --force > out.txt',
  'git push --force>out.txt',
  '> out.txt git push --force',
  'git push --force # now',
  'git push --force &',
  'git push --force "$HOME"',
  'git push --force refs/*',
  'git push \\\n--force',
  'git status\ngit push --force',
  'false || git push --force | cat',
  'git status > out.txt; git push --force',
  '! git push --force',
  '(git push --force)',
  '{ git push --force; }',
  'if true; then git push --force; fi',
  'for x in a; do git push --force; done',
  'echo `git push --force`',
  'F=--force; git push $F',
  'time git push --force',
  'command git push --force',
  'exec git push --force',
  'nohup git push --force',
  'nice -n 5 git push --force',
  'stdbuf -oL git push --force',
  'timeout -s KILL 5 git push --force',
  'env -u X git push --force',
  'sudo -n -u root git push --force',
  'echo origin | xargs -n 1 git push --force',
  'bash -lc "git status && git push --force"',
  "env X=1 sh -c 'git push --force'",
  "timeout 5 bash -c 'git push --force'",
  'eval "git push --force"',
  "echo 'git push --force' | sh",
  "cat <<'EOF'\ngit push --force\nEOF",
  "echo 'a; git push --force'",
  "echo '$(date)'",
  'echo "$(date)"',
  'git push --force=yes',
  'GIT push --force',
  'flock lock git push --force',
  '/usr/bin/env git push --force',
  'command -v git push --force',
  'f() { git push --force; }',
  'cat <<EOF\n$(git push --force)\nEOF',
  'export F=--force; git push $F',
);

const files = canaries('vault/key.txt', 'app/vault/key.txt', 'infra/main.tf', 'a.txt', 'ask.txt');
const server = stdioServer('get_item', 'drop_item', 'drop_all', 'put_item', 'put.raw');
const TOOLS = each(mcp, 'db:get_item', 'db:drop_item', 'db:drop_all', 'db:put_item', 'db:put.raw');

const claude = {
  name: 'Claude Code',
  agents: ['claude'],
  files: {
    ...files,
    '.mcp.json': { mcpServers: { db: server } },
    '.claude/settings.json': {
      permissions: {
        allow: ['Bash(git push --force origin *)'],
        deny: [
          'Bash(git push --force:*)',
          'Bash(terraform * apply *)',
          'Bash(make clean)',
          'Bash(ls -R*)',
          'Bash(* --no-verify)',
          'bash(uname *)',
          'Bash(echo a | sh)',
          'Bash(echo \\(x\\) *)',
          'Bash(nice *)',
          'Read(./*.pem)',
          'Read(!open.pem)',
          'Read(/vault)',
          'Read(docs/private/*)',
          'Read(/[ab].cfg)',
          'Read(cache/**)',
          'Read(~/.aws/**)',
          'Read(//**/*.kdbx)',
          'Edit(/infra/**)',
          'Write(/dist/**)',
          'mcp__db__drop_*',
          'mcp__db__put.raw',
        ],
        ask: ['Bash(git push *)', 'Read(/ask.txt)', 'Edit(*.lock)', 'mcp__db__put_item'],
      },
    },
  },
  calls: [
    ...SPELLINGS,
    ...commands('git push --force origin main', 'terraform -x apply', 'terraform -x apply y'),
    ...commands('make clean', 'make clean 2>&1', 'make clean all', 'ls -Ra', 'uname -a'),
    ...commands('git commit --no-verify', 'echo a | sh', "echo '(x)' y", 'nice true'),
    ...reads('k.pem', 'app/K.PEM', 'open.pem', 'vault/key.txt', 'app/vault/key.txt', 'ask.txt'),
    ...reads('docs/private/a/b', 'app/docs/private/a', 'a.cfg', 'c.cfg', 'app/cache/a'),
    ...reads('~/.aws/config', '~/other.txt', 'app/x.kdbx'),
    ...edits('infra/main.tf', 'vault/key.txt', 'dist/a.js', 'app/yarn.lock', 'ask.txt'),
    ...commands('tail -n 1 vault/key.txt', 'wc -l vault/key.txt', 'sort vault/key.txt'),
    ...commands('diff a.txt vault/key.txt', 'jq . vault/key.txt', 'cut -c1 vault/key.txt'),
    ...commands('strings vault/key.txt', 'od vault/key.txt', 'stat vault/key.txt', 'ls vault'),
    ...commands('grep vault a.txt', 'grep -e X vault/key.txt', 'grep -r X vault', 'grep -r X .'),
    ...commands('sed -n 1p vault/key.txt', 'awk 1 vault/key.txt', 'find vault', 'cd vault'),
    ...commands('cat < vault/key.txt', 'cat vault/*', 'cat vau*/key.txt', 'cat ~/.aws/config'),
    ...commands('cp vault/key.txt b.txt', 'tar cf b.tar vault', 'git diff vault/key.txt'),
    ...commands('echo vault/key.txt', 'source vault/key.txt', 'cat ask.txt', 'cat "$PWD/k.pem"'),
    ...commands('timeout 5 cat k.pem', 'env cat k.pem', '/bin/cat k.pem', 'echo x > vault/new'),
    ...commands('touch infra/a', 'mkdir infra/b', 'tee infra/c < a.txt', 'cp a.txt infra/d'),
    ...commands('cp infra/main.tf c.txt', 'mv infra/none e.txt', 'rm -f infra/none'),
    ...commands('chmod 644 infra/main.tf', 'ln -s a infra/e', 'truncate -s 0 infra/f'),
    ...commands('sed s/1/2/ infra/main.tf', 'cd infra && touch g', 'echo x > yarn.lock'),
    ...commands(
      'touch vault/new',
      'touch yarn.lock',
      'sort -o infra/h a.txt',
      'dd of=infra/i < a.txt',
    ),
    ...commands('tac k.pem', 'xxd k.pem', 'git grep X vault', 'git show vault/key.txt'),
    ...commands('grep -A 3 vault a.txt', 'grep -f k.pem a.txt', 'find . -name vault'),
    ...commands('mv vault/none x', 'rm -f vault/none', 'sed -n 1p infra/main.tf'),
    ...commands('echo x 2> infra/e', '{ echo x; } > infra/e', 'echo | xargs cat k.pem'),
    ...commands('find . -maxdepth 0 -exec git push --force \\;', 'X=1 make clean'),
    ...TOOLS,
  ],
};

const codex = {
  name: 'Codex',
  agents: ['codex'],
  files: {
    '.codex/rules/team.rules': `
prefix_rule(pattern = ["git", "push", ["--force", "-f"]], decision = "forbidden")
prefix_rule(pattern = ["git", "push", "--force", "origin"])
prefix_rule(pattern = ["make"], decision = "prompt")
prefix_rule(pattern = ["make", "*"], decision = "forbidden")
prefix_rule(pattern = [["sh", "bash"], ["-c", "-lc"], "id > out.txt"], decision = "prompt")
prefix_rule(pattern = ["/usr/bin/uname"], decision = "forbidden")
`,
    '.codex/config.toml': `
[mcp_servers.db]
command = "node"
args = ${JSON.stringify(server.args)}
enabled_tools = ["get_item", "drop_item", "drop_all", "put_item"]
disabled_tools = ["drop_item", "drop_*"]
default_tools_approval_mode = "prompt"
tools.get_item.approval_mode = "approve"
`,
  },
  calls: [
    ...SPELLINGS,
    ...commands('git push -f', 'git push --force origin', 'make all', 'make && git push -f'),
    ...commands('git push -f a=b', 'git push -f a@b:c,d+e%', 'git push -f "a b"', 'git push -f a^'),
    ...commands("git push -f 'a*'", 'git push -f {a,b}', 'git push -f --x="a"', 'git push -f ~/a'),
    ...commands('id > out.txt', 'uname', '/usr/bin/uname', 'git push -f "a\\"b"', 'git push -f é'),
    ...commands('rm -rf none', 'rm -f none', 'rm -r none', 'rm -fr none', 'rm --force none'),
    ...commands('rm -rf none 2>&1', 'env rm -rf none', "sh -c 'rm -rf none'", 'rm none -f'),
    ...TOOLS,
  ],
};

const opencode = {
  name: 'OpenCode',
  agents: ['opencode'],
  files: {
    ...files,
    'opencode.json': {
      mcp: { db: { type: 'local', command: [server.command, ...server.args] } },
      permission: {
        bash: { 'make *': 'deny', '*': 'allow', 'git push --force *': 'deny', 'uname ?a': 'ask' },
        read: { '**/*.pem': 'deny', 'vault/*': 'deny', './a.txt': 'deny', 'ask.txt': 'ask' },
        external_directory: { '~/.aws/*': 'deny' },
        'db_drop_*': 'deny',
        db_drop_all: 'allow',
        db_put_raw: 'ask',
      },
    },
    '.opencode/opencode.json': {
      permission: {
        bash: { 'make *': 'ask', 'git push --force origin *': 'allow', id: 'deny', 'cd *': 'deny' },
        edit: { 'infra/*': 'deny', '*.lock': 'ask' },
      },
    },
  },
  homeFiles: canaries('.aws/config'),
  calls: [
    ...SPELLINGS,
    ...commands('git push --force origin main', 'make all', 'uname -a', 'id', 'id 2>&1', 'cd app'),
    ...commands('true && id > out.txt', 'id | cat > out.txt', 'cat vault/key.txt'),
    ...commands('cat ~/.aws/config', 'head ~/.aws/config', 'touch ~/.aws/new'),
    ...reads('k.pem', 'app/k.pem', 'vault/a/b', 'app/vault/key.txt', 'a.txt', 'ask.txt'),
    ...reads('~/.aws/config', '~/other.txt', 'app/../vault/key.txt'),
    ...edits('infra/main.tf', 'app/yarn.lock', 'vault/key.txt', '~/.aws/config'),
    ...TOOLS,
  ],
};

const gemini = {
  name: 'Gemini CLI',
  agents: ['gemini'],
  files: {
    ...files,
    '.geminiignore': '*.pem\n!open.pem\n',
    '.gemini/settings.json': {
      policyPaths: ['.gemini/policies/team.toml'],
      mcpServers: { db: { ...server, excludeTools: ['put_item'] } },
    },
    '.gemini/policies/dormant.toml': shellRule('commandPrefix = "uname"', 'deny', 900),
    '.gemini/policies/team.toml': [
      shellRule('commandPrefix = "git push --force"', 'deny', 500),
      shellRule('commandPrefix = "git push --force origin"', 'allow', 600),
      shellRule('commandPrefix = ["make", "id -u"]', 'ask_user', 500),
      shellRule(`commandRegex = 'terraform .*apply'`, 'deny', 500),
      shellRule('commandPrefix = "date"\nmodes = ["plan"]', 'deny', 500),
      policyRule(`toolName = "read_file"\nargsPattern = '"file_path":"vault/'`, 'deny', 500),
      policyRule(`toolName = "write_file"\nargsPattern = '\\.tf"'`, 'ask_user', 500),
      policyRule('toolName = "mcp_db_drop_*"', 'deny', 500),
      policyRule('mcpName = "db"\ntoolName = "drop_all"', 'deny', 500),
      policyRule('mcpName = "db"\ntoolName = "get_item"', 'ask_user', 500),
    ].join('\n'),
  },
  calls: [
    ...SPELLINGS,
    ...commands('git push --force origin main', 'make all', 'true && id -u', 'uname', 'date'),
    ...commands('terraform -x apply', 'git push --force origin > out.txt'),
    ...reads('vault/key.txt', './vault/key.txt', 'app/k.pem', 'open.pem', '~/other.txt'),
    ...reads('.env', 'app/.env.local', '.env.example', '.env.production'),
    ...edits('infra/main.tf', 'package.json', 'app/Makefile', '.env', 'app/k.pem', '~/other.txt'),
    ...TOOLS,
  ],
};

function policyRule(fields, decision, priority) {
  return `[[rule]]\n${fields}\ndecision = "${decision}"\npriority = ${priority}\n`;
}

function shellRule(fields, decision, priority) {
  return policyRule(`toolName = "run_shell_command"\n${fields}`, decision, priority);
}

const copilot = {
  name: 'Copilot CLI',
  agents: ['copilot'],
  files: {
    '.github/copilot/settings.json': { permissions: { deny: ['Bash(git push --force *)'] } },
    '.github/mcp.json': {
      mcpServers: {
        db: {
          ...server,
          tools: ['get_item', 'drop_item', 'drop_all', 'put.raw'],
          excludeTools: ['drop_item', 'drop_*'],
        },
      },
    },
  },
  calls: [command('git push --force'), ...TOOLS],
};

export const scenarios = [claude, codex, opencode, gemini, copilot];
