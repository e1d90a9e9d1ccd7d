import fc from 'fast-check';
import { ask, deny, listing, server } from './policies.js';

const some = (values, maxLength) =>
  fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength });

// Few words, so that rules often overlap one another and the hand-written ones.
const WORDS = ['git', 'push', '--force', 'rm', 'é', 'a.b', '(x)', 'say"'];
const PATHS = ['.env', 'secrets/**', 'a/*.key', '**/b', 'dír name/', '~/.ssh/**', '**', 'x[1]'];
const NAMES = ['db', 'my.srv', '__proto__', '1'];

const word = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...WORDS) },
  { weight: 1, arbitrary: some(WORDS, 2) },
);

const subject = fc.oneof(
  fc.record({ command: fc.array(word, { minLength: 1, maxLength: 3 }), exact: fc.boolean() }),
  fc.record({ read: some(PATHS, 2) }),
  fc.record({ edit: some(PATHS, 2) }),
  fc
    .tuple(fc.constantFrom('*', ...NAMES), fc.constantFrom('drop', 'del*', '*'))
    .map((pair) => ({ mcp: pair.join(':') })),
);

/** A rule's TOML, given the id that keeps it apart from the others. */
export const rule = fc.tuple(fc.constantFrom(deny, ask), subject).map(
  ([effect, fields]) =>
    (id) =>
      effect({ id, ...fields }),
);

const connection = fc.constantFrom(
  { command: 'node', args: ['a b', 'c:\\d'] },
  { command: 'run', env: { KEY: '${KEY}', MODE: 'x' }, timeout: 1500 },
  { command: 'off', enabled: false },
  { url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${KEY}' } },
  { transport: 'sse', url: 'https://example.com/sse' },
);

export const policy = (harnessIds) =>
  fc
    .record({
      harnesses: some(harnessIds, 4),
      rules: fc.array(rule, { maxLength: 5 }),
      servers: fc.uniqueArray(fc.tuple(fc.constantFrom(...NAMES), connection), {
        maxLength: 3,
        selector: ([name]) => name,
      }),
    })
    .map(
      ({ harnesses, rules, servers }) =>
        listing(...harnesses) +
        rules.map((spell, index) => spell(`rule-${index}`)).join('') +
        servers.map(([name, fields]) => server(name, fields)).join(''),
    );

const layout = fc.record({
  indent: fc.constantFrom(0, 2, 4, '\t'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  ending: fc.constantFrom('', '\n'),
  comment: fc.boolean(),
});

const json = (contents, { comments = false } = {}) =>
  fc
    .tuple(fc.constantFrom({}, ...contents), layout)
    .map(([value, { indent, lineEnd, ending, comment }]) => {
      const text =
        (comments && comment ? '// The team\n' : '') + JSON.stringify(value, null, indent) + ending;
      return text.replaceAll('\n', lineEnd);
    });

const toml = (texts) =>
  fc
    .tuple(fc.constantFrom('', ...texts), layout)
    .map(([text, { lineEnd, ending }]) => (text + ending).replaceAll('\n', lineEnd));

const mine = { mine: { command: 'mine', env: { A: 'b' } } };
const opencode = json(
  [
    { permission: 'ask' },
    { permission: { bash: { '*': 'allow', 'git push *': 'deny' }, edit: 'ask' } },
    {
      permission: { read: { '.env': 'deny' } },
      mcp: { mine: { type: 'local', command: ['mine'] } },
    },
  ],
  { comments: true },
);

/** Files that a team could have before checkrein. */
export const existingFiles = fc.record(
  {
    '.claude/settings.json': json([
      { model: 'opus' },
      { permissions: { allow: ['Bash(ls *)'], deny: ['Bash(rm:*)'], ask: [] } },
    ]),
    '.mcp.json': json([{ mcpServers: {} }, { mcpServers: mine }]),
    '.codex/config.toml': toml([
      '# Ours\nmodel = "o"',
      '[mcp_servers.mine] # why\ncommand = "mine"\n\n[notes]\nsize = 20.0',
      'mcp_servers = { mine = { command = "mine" } }',
      'mcp_servers.mine.command = "mine"',
    ]),
    '.codex/rules/team.rules': toml(['prefix_rule(pattern = ["rm"], decision = "forbidden")']),
    'opencode.json': opencode,
    '.opencode/opencode.json': opencode,
    '.gemini/settings.json': json([{ theme: 'dark', mcpServers: mine }, { policyPaths: [] }], {
      comments: true,
    }),
    '.cursor/cli.json': json([{ permissions: { allow: ['Shell(ls)'], deny: [] } }]),
    '.vscode/settings.json': json([{ 'editor.tabSize': 2 }], { comments: true }),
    '.zed/settings.json': json([{ context_servers: mine }], { comments: true }),
  },
  { requiredKeys: [], noNullPrototype: true },
);
