import { describe, expect, test } from '@jest/globals';
import { digest } from '../../../src/plan/lock/model.js';
import { ask, deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { projectWith, testPairs } from './idle.js';
import { CLAUDE, CODEX, denying, GEMINI } from './support.js';

const frontMatter = (lines) => `---\nname: a\ndescription: Reads.\n${lines}\n---\nOnly read.\n`;
const opencode = (permission, files = {}) => ({ 'opencode.json': { permission }, ...files });
const profile = (tables) =>
  `default_permissions = "team"\n[permissions.team]\nextends = ":workspace"\n${tables}`;

describe('a setting that is void here', () => {
  const sandbox = (settings) => ({ [CLAUDE]: { sandbox: settings } });
  const network = { allowedDomains: ['example.com'] };
  const denyRead = { filesystem: { denyRead: ['~/.ssh'] } };
  const domains = profile('network = { enabled = true, domains = { "example.com" = "allow" } }\n');
  const notes = { mcpServers: { notes: { command: 'notes' } } };
  const edits = (value) => ({
    '.vscode/settings.json': { 'chat.tools.edits.autoApprove': { '**/a': value } },
  });

  testPairs([
    [
      'a key that a project cannot set',
      sandbox({ enabled: true, network: { ...network, strictAllowlist: true } }),
      'ignored in a project',
      sandbox({ enabled: true, network }),
    ],
    [
      'a managed key',
      { [CLAUDE]: { allowManagedHooksOnly: true } },
      'managed settings',
      { [CLAUDE]: { allowManagedHooksOnly: false } },
    ],
    [
      'a limit with no sandbox',
      sandbox(denyRead),
      '"enabled": true',
      sandbox({ ...denyRead, enabled: true }),
    ],
    [
      'domains with no proxy',
      { [CODEX]: domains },
      'the network is open',
      { [CODEX]: `${domains}[features]\nnetwork_proxy = true\n` },
    ],
    [
      "Copilot CLI's sandbox",
      { '.github/copilot/settings.json': { sandbox: { enabled: true } } },
      'ignored in a project',
      { '.github/copilot/settings.json': {} },
    ],
    [
      'a list of tools that hides the servers',
      { [GEMINI]: { ...notes, tools: { core: ['read_file'] } } },
      '`mcp_notes_*`',
      { [GEMINI]: { ...notes, tools: { core: ['read_file', 'mcp_notes_*'] } } },
    ],
    ["VS Code's edits", edits(false), 'ignored in a workspace', edits(true)],
  ]);
});

describe("a limit in a sub-agent's file", () => {
  testPairs(
    [
      ['.claude/agents/a.md', CLAUDE, 'allowed-tools: Read', 'tools: Read'],
      ['.claude/agents/team/a.md', CLAUDE, 'disallowed_tools: Bash', 'disallowedTools: Bash'],
      ['.gemini/agents/a.md', GEMINI, 'allowedTools: [read_file]', 'tools: [read_file]'],
      ['.github/agents/a.agent.md', '.github/mcp.json', 'allowed-tools: [read]', 'tools: [read]'],
      ['.cursor/agents/a.md', '.cursor/mcp.json', 'read-only: true', 'readonly: true'],
      [
        '.opencode/agents/a.md',
        'opencode.json',
        'permissions: { bash: deny }',
        'permission: { bash: deny }',
      ],
    ].map(([file, config, bad, good]) => [
      `${file}: ${bad}`,
      { [config]: {}, [file]: `\uFEFF${frontMatter(bad).replaceAll('\n', '\r\n')}` },
      `under \`${good.split(':')[0]}\``,
      { [config]: {}, [file]: frontMatter(good) + bad },
    ]),
  );

  const claude = (lines) => ({ [CLAUDE]: {}, '.claude/agents/a.md': frontMatter(lines) });
  const bash = (...rules) => ({
    '.opencode/agents/a.md': frontMatter(`permission:\n  bash: { ${rules.join(', ')} }`),
  });
  testPairs([
    [
      'with no other file',
      { '.claude/agents/a.md': frontMatter('Tools: Read') },
      'under `tools`',
      { '.claude/agents/a.md': frontMatter('tools: Read') },
    ],
    [
      'a tool in the wrong case',
      claude('disallowedTools: Edit, bash'),
      'Write `Bash`',
      claude('disallowedTools: Edit, Bash'),
    ],
    [
      'a catch-all that comes last',
      bash('"git tag *": deny', '"*": allow'),
      'defeats `bash: git tag *`',
      bash('"*": allow', '"git tag *": deny'),
    ],
  ]);
});

describe('a deny that misses what it names', () => {
  const nested = { 'api/keys.json': '{}\n' };
  const top = { 'infra/main.tf': '#\n' };
  const claude = (...rules) => ({ [CLAUDE]: denying(...rules), ...nested });
  const listed = (file, rule) => ({
    [file]: { permissions: { allow: [], deny: [rule] } },
    ...nested,
  });
  const codex = (glob) => ({
    [CODEX]: profile(`[permissions.team.filesystem.":workspace_roots"]\n"${glob}" = "deny"\n`),
    ...nested,
  });
  const served = (rule) => ({
    ...claude(rule),
    '.mcp.json': { mcpServers: { 'my-notes': { command: 'notes' } } },
  });

  testPairs([
    [
      'the top of a folder',
      opencode({ edit: { 'infra/**/*': 'deny' } }, top),
      'Write `infra/*`',
      opencode({ edit: { 'infra/*': 'deny' } }, top),
    ],
    [
      'a nested file in OpenCode',
      opencode({ read: { 'keys.json': 'deny' } }, nested),
      'api/keys.json stays open',
      opencode({ read: { 'keys.json': 'deny', '*/keys.json': 'deny' } }, nested),
    ],
    [
      'letter case',
      opencode({ edit: { 'Infra/*': 'deny' } }, top),
      'Write `infra/*`',
      { ...claude('Edit(/Infra/**)'), ...top },
    ],
    [
      'a nested file in Claude Code',
      claude('Read(/keys.json)'),
      'Write `Read(**/keys.json)`',
      claude('Read(./keys.json)'),
    ],
    [
      'unless the root has one',
      claude('Edit(/keys.json)'),
      'stays open',
      { ...claude('Edit(/keys.json)'), 'keys.json': '' },
    ],
    ['in Codex', codex('*.json'), 'Write `**/*.json`', codex('**/*.json')],
    ...['.cursor/cli.json', '.devin/config.json'].map((file) => [
      `in ${file}`,
      listed(file, 'Read(keys.json)'),
      'stays open',
      listed(file, 'Read(**/keys.json)'),
    ]),
    [
      'an option with no wildcard',
      claude('Bash(git commit --no-verify)'),
      'Write `Bash(git commit --no-verify *)`',
      claude('Bash(git commit --no-verify *)', 'Bash(sudo)', 'Bash(rm -rf /)'),
    ],
    [
      'unless another rule holds',
      claude('Bash(git push -f)', 'Bash(git pull *)'),
      'further argument',
      claude('Bash(git push -f)', 'Bash(git push:*)'),
    ],
    [
      'the same in OpenCode',
      opencode({ bash: { 'git push -f': 'deny' } }),
      'git push -f *',
      opencode({ bash: { 'git push -f': 'deny', 'git * -f *': 'deny' } }),
    ],
    [
      "a slip in a server's name",
      served('mcp__My_Notes__delete'),
      'Write `my-notes`',
      served('mcp__calendar__delete'),
    ],
  ]);
});

describe('a server that cannot start', () => {
  const files = { 'bin/serve': '#!/bin/sh\n', 'tools/serve.sh': '#!/bin/sh\n', 'tools/a.mjs': '' };
  const mcp = (entry, file = '.mcp.json') => ({ [file]: { mcpServers: { a: entry } }, ...files });
  const node = (script, more?) => ({ command: 'node', args: [script], ...more });
  const inPolicy = (entry) => ({
    'checkrein.toml': listing('claude', 'codex') + server('a', entry),
    ...files,
  });
  const codex = (line) => ({ [CODEX]: `[mcp_servers.a]\ncommand = "a"\n${line}\n` });

  testPairs([
    ['absent', mcp(node('tools/gone.mjs')), 'gets none of its tools', mcp(node('tools/a.mjs'))],
    [
      'not built',
      mcp(node('dist/a.js')),
      'dist/a.js',
      { ...mcp(node('dist/a.js')), '.gitignore': 'dist\n' },
    ],
    [
      'no run bit',
      mcp({ command: './tools/serve.sh' }),
      'chmod +x',
      mcp({ command: './bin/serve' }),
    ],
    [
      'in an editor',
      mcp(node('${workspaceFolder}/a.mjs'), '.cursor/mcp.json'),
      'a.mjs',
      mcp(node('${userHome}/a.mjs'), '.cursor/mcp.json'),
    ],
    [
      'in another folder',
      mcp(node('a.mjs', { cwd: 'bin' }), GEMINI),
      'bin/a.mjs',
      mcp(node('a.mjs', { cwd: 'tools' }), GEMINI),
    ],
    [
      'a home folder',
      mcp(node('/home/someone/a.mjs')),
      "one person's machine",
      mcp({ command: 'docker', args: ['run', 'a:1', '/home/app/a.mjs'] }),
    ],
    ["the policy's own", inPolicy(node('gone.mjs')), 'gone.mjs', inPolicy(node('tools/a.mjs'))],
    [
      'seconds for milliseconds',
      mcp({ command: 'a', timeout: 30 }, GEMINI),
      'Write `30000`',
      mcp({ command: 'a', timeout: 30000 }, GEMINI),
    ],
    [
      'the reverse',
      codex('startup_timeout_sec = 20000'),
      'Write `20`',
      codex('startup_timeout_ms = 20000'),
    ],
  ]);
});

describe('a reference that nothing fills in', () => {
  const vscode = (inputs) => ({
    '.vscode/mcp.json': {
      inputs,
      servers: {
        a: { type: 'http', url: 'https://example.com', headers: { Key: '${input:key}' } },
      },
    },
  });
  const rooted = (root) => ({
    '.mcp.json': { mcpServers: { a: { command: 'node', args: [`${root}/a.mjs`] } } },
    'a.mjs': '',
  });
  const bearer = (name) => ({
    [CODEX]: `[mcp_servers.a]\nurl = "https://example.com"\nbearer_token_env_var = "${name}"\n`,
  });
  const provider = (apiKey) => ({ 'opencode.json': { provider: { a: { options: { apiKey } } } } });

  testPairs([
    ['an input', vscode([{ id: 'other' }]), '"id": "key"', vscode([{ id: 'key' }])],
    [
      'a setting',
      { [CLAUDE]: { env: { CACHE: '${HOME}/cache' } } },
      'holds that literal text',
      { [CLAUDE]: { env: { PRICE: '$5' } } },
    ],
    [
      "the project's folder",
      rooted('${CLAUDE_PROJECT_DIR}'),
      ':-.}',
      rooted('${CLAUDE_PROJECT_DIR:-.}'),
    ],
    ["a variable's name", bearer('${A_KEY}'), 'Write `"A_KEY"`', bearer('A_KEY')],
    ["a provider's key", provider('${A_KEY}'), 'Write `{env:A_KEY}`', provider('{env:A_KEY}')],
  ]);
});

describe('a line of the policy that matches nothing', () => {
  const rule = (command) => ({ 'checkrein.toml': listing('claude') + deny({ command }) });
  const skills = (pattern) => ({
    'checkrein.toml': `${listing('claude')}skills = ["${pattern}"]\n`,
    'skills/a/SKILL.md': frontMatter(''),
  });

  testPairs([
    [
      'two commands as choices',
      rule([
        ['npm', 'publish'],
        ['twine', 'upload'],
      ]),
      '`command = ["npm", "publish"]`',
      rule([
        ['npm', 'pnpm'],
        ['publish', 'unpublish'],
      ]),
    ],
    [
      'two commands of one program',
      rule([
        ['git', 'reset'],
        ['git', 'stash'],
      ]),
      'alternatives for one word',
      rule([
        ['sudo', 'doas'],
        ['rm', 'dd'],
      ]),
    ],
    [
      'a semicolon',
      rule(['git', 'push', 'origin', 'main;']),
      'Write `"main"`',
      rule(['find', '-exec', 'rm', ';']),
    ],
    ['a chain', rule(['make', '&&', 'deploy']), 'shell syntax', rule(['make', 'deploy'])],
    [
      'SQL in words',
      rule(['psql', '-c', 'DROP', 'TABLE']),
      '`containing',
      rule(['mysqladmin', 'drop']),
    ],
    ['skills', skills('skill/*'), 'no agent gets a skill', skills('skills/*')],
  ]);
});

describe('corrected ratings', () => {
  test("VS Code's ask before an edit is a gap, which an upgrade turns into no failure", () => {
    const project = projectWith({ 'checkrein.toml': listing('vscode') });
    const [setting, glob] = ['chat.tools.edits.autoApprove', '**/a.txt'];
    project.write(
      'checkrein.toml',
      listing('vscode') + ask({ edit: ['a.txt'], blocks: ['a.txt'] }),
    );
    project.write('.vscode/settings.json', { [setting]: { [glob]: false } });
    const entries = [
      { path: [setting, glob], key: `#${digest('false')}`, for: ['vscode rule ask edit a.txt'] },
    ];
    const files = { '.vscode/settings.json': { was: null, opened: [[setting]], entries } };
    project.write('checkrein.lock', { version: 1, release: '1.0.0', shared: [], files });

    expect(project.check('--strict')).toMatchObject({
      exit: 0,
      findings: ['rule-unenforced', 'rule-example-failed'].map((check) => ({
        check,
        severity: 'warning',
        newIn: '1.1.0',
      })),
      coverage: [{ level: 'unsupported' }],
    });
    project.sync('--accept-unenforced');
    expect(project.exists('.vscode/settings.json')).toBe(false);
  });

  test("Devin's ask before an MCP tool is partial, and its deny full", () => {
    const source = listing('devin') + ask({ mcp: 'a:write' }) + deny({ mcp: 'a:delete' });
    expect(projectWith({ 'checkrein.toml': source }).check().coverage).toMatchObject([
      { level: 'partial', caveat: expect.stringContaining('Bypass') },
      { level: 'full' },
    ]);
  });
});

describe('explain', () => {
  const verdict = (files, command) =>
    JSON.parse(projectWith(files).run('explain', '--format', 'json', command).stdout).verdicts[0];

  test("takes Cursor's rule of several words as the audit does", () => {
    const files = { '.cursor/cli.json': { permissions: { allow: [], deny: ['Shell(sudo *)'] } } };
    expect(['sudo ls', 'sudoku'].map((text) => verdict(files, text).verdict)).toEqual([
      'deny',
      'pass',
    ]);
  });

  test('advises no rule where none can help, and keeps the only prompt', () => {
    const hopeless = { 'checkrein.toml': listing('zed') + NO_FORCE_PUSH };
    expect(verdict(hopeless, 'git push --force').repair).toBe(
      'No rule of a project can stop this call in Zed.',
    );
    const source = listing('vscode') + NO_FORCE_PUSH;
    expect(verdict({ 'checkrein.toml': source }, 'git push --force').repair).toBe(
      'Set `guard = true`, which adds a hook that enforces it.',
    );
    const asking = { 'checkrein.toml': source + ask({ command: ['git', 'push'] }) };
    expect(verdict(asking, 'git push --force')).toMatchObject({
      verdict: 'ask',
      repair: expect.stringContaining('Keep `"git push": false`'),
    });
  });

  test('does not blame an ask that catches what a deny misses', () => {
    const source = listing('claude') + NO_FORCE_PUSH + ask({ command: ['git', 'push'] });
    expect(verdict({ 'checkrein.toml': source }, 'git push -f').repair).toContain('guard = true');
  });
});
