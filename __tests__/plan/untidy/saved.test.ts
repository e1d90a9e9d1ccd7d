import { describe, expect, test } from '@jest/globals';
import { HARNESS_IDS } from '../../../src/model/harness-ids.js';
import { githubToken, leaks } from '../../support/credentials.js';
import { accept, ask, deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { folder } from '../../support/repository.js';
import { checkIn, CLAUDE, CODEX, errorsOf, LOCK, POLICY, synced, syncIn } from './support.js';

const SOURCE = [
  listing(...HARNESS_IDS),
  NO_FORCE_PUSH,
  ask({ command: ['terraform', 'apply'] }),
  deny({ read: ['données privées/**'] }),
  deny({ mcp: 'docs:purge' }),
  server('docs', { command: 'C:\\Program Files\\é.exe', args: ['a b'] }),
].join('');

const CODEX_RULES = '.codex/rules/checkrein.rules';
const GEMINI = '.gemini/settings.json';
const COPILOT = '.github/copilot/settings.json';
const isJson = (file) => file.endsWith('.json') || file === LOCK;
const inJson = (change) => (text, file) => (isJson(file) ? change(text) : text);

/** Each way of saving a file, with the files that their own harness rejects when so saved. */
const WAYS = [
  ['CRLF', (text) => text.replaceAll('\n', '\r\n'), []],
  ['no final newline', (text) => text.trimEnd(), []],
  [
    'tabs',
    (text) => text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
    [CODEX_RULES],
  ],
  [
    'a byte order mark',
    (text) => `\uFEFF${text}`,
    [CODEX_RULES, '.gemini/policies/checkrein.toml', GEMINI, '.mcp.json'],
  ],
  [
    'a comment',
    (text, file) => `${isJson(file) ? '//' : '#'} Notes\n${text}`,
    [CLAUDE, COPILOT, '.mcp.json'],
  ],
  [
    'a trailing comma',
    inJson((text) => text.replace(/\n}\n$/, ',\n}\n')),
    [CLAUDE, GEMINI, '.mcp.json'],
  ],
  ['a key written twice', inJson((text) => text.replace('{', '{"$id": "a", "$id": "b",')), []],
];

describe.each(WAYS)('every file saved with %s', (_way, change, rejected) => {
  function saved(except = []) {
    const project = synced(SOURCE, { [COPILOT]: {} });
    for (const [file, text] of Object.entries(project.snapshot())) {
      if (!except.includes(file)) project.write(file, change(text, file));
    }
    return project;
  }

  test('is unreadable only where its harness rejects it', () => {
    const unreadable = errorsOf(checkIn(saved())).filter(
      ({ check }) => check === 'config-unreadable',
    );
    expect(new Set(unreadable.map(({ file }) => file))).toEqual(new Set(rejected));
  });

  test('is otherwise clean, and comes back whole after a rule has come and gone', () => {
    const project = saved(rejected);
    const { [LOCK]: _lock, ...before } = project.snapshot();
    expect(checkIn(project)).toMatchObject({ status: 'clean', changes: [] });

    project.write(POLICY, `${before[POLICY]}\n${deny({ command: ['rm'] })}`);
    expect(syncIn(project).changes).toContainEqual({ file: CLAUDE, action: 'update' });
    project.write(POLICY, before[POLICY]);
    syncIn(project);
    expect(project.snapshot()).toMatchObject(before);
  });
});

test('empty files are filled, and are empty again once the policy is', () => {
  const files = Object.keys(synced(SOURCE).snapshot()).filter((file) => file.includes('/'));
  const empty = Object.fromEntries(files.map((file) => [file, '']));
  const project = synced(SOURCE, empty);
  expect(errorsOf(checkIn(project))).toEqual([]);

  project.write(POLICY, listing('claude'));
  syncIn(project);
  expect(project.snapshot()).toMatchObject(empty);
});

test.each([
  'mcp_servers = { docs = { command = "x" } }\n',
  'mcp_servers.docs.command = "x"\n',
  '["mcp_servers".\'docs\']\n"command" = \'x\'\n',
  '[mcp_servers]\ndocs = { command = """x""" } # ours\n',
])('a Codex server spelt %j takes a rule and gives it back', (text) => {
  const source = listing('codex') + server('docs', { command: 'x' });
  const project = synced(source + deny({ mcp: 'docs:purge' }), { [CODEX]: text });
  expect(project.read(CODEX)).toContain('purge');
  expect(errorsOf(checkIn(project))).toEqual([]);

  project.write(POLICY, source);
  syncIn(project);
  expect(project.read(CODEX)).toBe(text);
});

test("the source's file paths may use backslashes", () => {
  const settings = "include = ['team\\rules.toml']\nfolders = ['apps\\*']\n";
  const exception = accept({ check: 'rule-dead', file: '.claude\\settings.json' });
  const project = synced(listing('claude') + settings + exception, {
    'team/rules.toml': NO_FORCE_PUSH,
    'apps/web/index.js': '',
    [CLAUDE]: { permissions: { deny: ['Write(infra/**)'] } },
  });
  expect(project.read(`apps/web/${CLAUDE}`)).toContain('git push --force');
  expect(checkIn(project).findings).toMatchObject([{ check: 'rule-dead', accepted: true }]);
});

test.each(['latin1', 'utf16le'])('a token in a file saved as %s is found', (encoding) => {
  const token = githubToken();
  const text = `{"mcpServers": {"é": {\n"command": "x", "env": {"T": "${token}"}}}}`;
  const project = folder({
    [POLICY]: listing('claude'),
    '.cursor/mcp.json': Buffer.from(text, encoding),
  });
  const report = checkIn(project);
  expect(errorsOf(report)).toMatchObject([{ check: 'secret-literal', line: 2 }]);
  expect(leaks(JSON.stringify(report), token)).toEqual([]);
});

test("personal settings that link to another checkout's are no fault", () => {
  const project = synced(listing('claude') + NO_FORCE_PUSH);
  project.link('.claude/settings.local.json', folder({ 'local.json': {} }).at('local.json'));
  expect(checkIn(project).findings).toEqual([]);
});
