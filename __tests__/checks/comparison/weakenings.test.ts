import { describe, expect, test } from '@jest/globals';
import { weakenings } from '../../../src/checks/comparison/weakenings.js';
import { diskWorkspace } from '../../../src/files/workspace/disk.js';
import { HEAD, policyOf, rule } from '../../policy/support.js';
import { folder } from '../../support/repository.js';

const FILES = { 'packages/a/index.js': '', 'packages/b/index.js': '' };

/** What is said about a change from one source to another, each after a line of harnesses. */
function said(before, after, [headBefore, headAfter] = [HEAD, HEAD]) {
  return weakenings(
    policyOf(headBefore + before, FILES),
    policyOf(headAfter + after, FILES),
    diskWorkspace(folder(FILES).root),
  ).map(({ message }) => message);
}

const command = (...words) => rule(`command = ${JSON.stringify(words)}`);
const read = (...patterns) => rule(`read = ${JSON.stringify(patterns)}`);
const mcp = (pattern) => rule(`mcp = "${pattern}"`);
const asking = (text) => text.replace('"deny"', '"ask"');
const exact = (text) => `${text}exact = true\n`;

describe('rules', () => {
  test.each([
    ['renamed', command('rm'), `${command('rm')}id = "no-rm"\nreason = "New."`],
    ['reordered', command('rm') + read('a', 'b'), read('b', 'a') + command('rm')],
    ['split', command('git', ['push', 'pull']), command('git', 'pull') + command('git', 'push')],
    ['merged', read('a') + read('b'), read('a', 'b')],
    ['shortened', command('git', 'push', '-f'), command('git', 'push')],
    ['no longer exact', exact(command('env')), command('env')],
    ['hardened', asking(command('rm')), command('rm')],
    ['dropped where another covers it', command('git') + command('git', 'push'), command('git')],
    ['widened to any depth', read('secrets/**'), read('secrets/')],
    ['widened to the folder', read('secrets/**/*.pem'), read('secrets/**')],
    ['widened by a star', read('.env', '.env.*'), read('.env*')],
    ['widened to everything', read('.env', 'a/b/'), read('**')],
    ['respelt', read('./.env', 'a/b/**', 'c/**/*'), read('**/.env', 'a/b/', 'c/*')],
    ['widened to a server', mcp('github:delete_*'), mcp('git*:*')],
  ])('a rule that is %s is no finding', (_, before, after) => {
    expect(said(before, after)).toEqual([]);
  });

  test.each([
    [command('rm'), '', 'run `rm`', 'dropped'],
    [asking(command('rm')), '', 'run `rm` without asking', 'dropped'],
    [
      command('rm'),
      asking(command('rm')),
      'run `rm` once a person approves',
      'softened from deny to ask',
    ],
    [command('git'), command('git', 'push'), 'run `git`, apart from `git push`', 'narrowed'],
    [command('env'), exact(command('env')), 'run `env`, apart from exactly `env`', 'narrowed'],
    [command('git', ['push', 'pull']), command('git', 'push'), 'run `git pull`', 'narrowed'],
    [command('git'), asking(command('git', 'push')), 'run `git`', 'narrowed'],
    [command('ab'), command('a?'), 'run `ab`', 'dropped'],
    [read('.env', 'keys/**'), read('.env'), 'read `keys/**`', 'narrowed'],
    [read('keys/'), read('keys/**'), 'read `keys/`, apart from `keys/**`', 'narrowed'],
    [read('a*'), read('a?'), 'read `a*`, apart from `a?`', 'narrowed'],
    [read('.env'), rule('edit = [".env"]'), 'read `.env`', 'dropped'],
    [read('~/.ssh/**'), read('**'), 'read `~/.ssh/**`', 'dropped'],
    [mcp('a:del*'), mcp('a:delete'), 'call `a:del*`, apart from `a:delete`', 'narrowed'],
  ])('%j to %j', (before, after, freedom, fate) => {
    expect(said(`${before}id = "r"\n`, after)).toEqual([
      `Agents may now ${freedom}: the rule \`r\` was ${fate}.`,
    ]);
  });

  test('10,000 widened rules are no finding, and 10,000 narrowed ones are', () => {
    const many = (make) => Array.from({ length: 10_000 }, (_, n) => make(n)).join('');
    const narrow = many((n) => (n % 2 ? command(`t${n}`, 'run') : read(`d${n}/*.pem`)));
    const wide = many((n) => (n % 2 ? command(`t${n}`) : read(`d${n}/**`)));

    expect(said(narrow, wide)).toEqual([]);
    expect(said(wide, narrow)).toHaveLength(10_000);
  });
});

describe('settings', () => {
  test.each([
    ['guard = true', '', 'The guard was switched off'],
    ['guard = true', 'guard = "if-available"', 'The guard became optional'],
    ['folders = ["packages/*"]', 'folders = ["packages/a"]', '`packages/b` was dropped'],
  ])('%s to %j, and not the other way', (before, after, text) => {
    expect(said(before, after)).toEqual([expect.stringContaining(text)]);
    expect(said(after, before)).toEqual([]);
  });

  test('a dropped harness, and not a respelt one', () => {
    expect(said('', '', [HEAD, 'harnesses = ["claude-code", "zed"]'])).toEqual([
      expect.stringContaining('`codex` was dropped'),
    ]);
  });
});

describe('exceptions', () => {
  const accept = (body) => `[[accept]]\ncheck = "rule-unenforced"\nreason = "r"\n${body}\n`;
  const until = (day) => accept(`rule = "a"\nuntil = ${day}`);

  test.each([
    ['', accept('harness = "codex"'), 'A new `[[accept]]`'],
    [accept('harness = "codex"\nrule = "a"'), accept('rule = "a"'), 'A new `[[accept]]`'],
    [until('2030-01-01'), until('2030-01-02'), 'was extended'],
    [until('2030-01-01'), accept('rule = "a"'), 'with no end date'],
  ])('%j to %j, and not the other way', (before, after, text) => {
    expect(said(before, after)).toEqual([expect.stringContaining(text)]);
    expect(said(after, before)).toEqual([]);
  });

  test('one that is renamed with its rule is no finding', () => {
    const named = (id) => `${command('rm')}id = "${id}"\n${accept(`rule = "${id}"`)}`;
    expect(said(named('a'), named('b'))).toEqual([]);
  });
});

describe('grants', () => {
  const server = (body = '') => `[servers.a]\ncommand = "a"\n${body}\n`;
  const hook = (body = '') => `[[hooks]]\nevent = "stop"\ncommand = "a"\n${body}\n`;
  const contract = (body = '') => `[contracts.c]\ncommands = [["make"]]\n${body}\n`;

  test.each([
    ['', server(), 'the new MCP server `a`, which runs `a`'],
    [server('enabled = false'), server(), 'the new MCP server `a`'],
    [server(), server('env = { T = "${TOKEN}" }'), 'is given `TOKEN`'],
    [server('harnesses = ["claude"]'), server(), 'now reaches `codex`'],
    ['', hook(), 'Agents now run `a` at `stop`'],
    [hook('harnesses = ["claude"]'), hook(), 'Agents now run `a`'],
    ['', contract(), 'may now run `make`'],
    [contract(), contract('secrets = ["KEY"]'), '`make` with `KEY`'],
    [contract(), contract('extra_args = true'), '`make …`'],
  ])('%j to %j, and not the other way', (before, after, text) => {
    expect(said(before, after)).toEqual([expect.stringContaining(text)]);
    expect(said(after, before)).toEqual([]);
  });

  test('a server that runs something else', () => {
    expect(said(server(), server('args = ["--write"]'))).toEqual([
      'The MCP server `a` now runs `a --write`.',
    ]);
  });

  test.each([
    ['env = { MODE = "read" }', 'env = { MODE = "write" }', 'has a new value for `env.MODE`'],
    ['', 'env = { NODE_OPTIONS = "-r ./x.js" }', 'has a new value for `env.NODE_OPTIONS`'],
    [
      'env = { DB = "${DB:-test}" }',
      'env = { DB = "${DB:-live}" }',
      'has a new value for `env.DB`',
    ],
    ['env = { READ_ONLY = "1" }', '', 'goes without `env.READ_ONLY`'],
  ])('a server whose setting goes from %j to %j', (before, after, text) => {
    expect(said(server(before), server(after))).toEqual([`The MCP server \`a\` now ${text}.`]);
  });

  test("a header's value counts, and the case of its name does not", () => {
    const remote = (header) => `[servers.a]\nurl = "https://a.example"\nheaders = { ${header} }\n`;
    expect(said(remote('X-Readonly = "true"'), remote('x-readonly = "true"'))).toEqual([]);
    expect(said(remote('X-Readonly = "true"'), remote('X-Readonly = "false"'))).toHaveLength(1);
  });

  test('a dropped hook that could stop a call', () => {
    expect(said(hook().replace('stop', 'pre_tool_use'), '')).toEqual([
      expect.stringContaining('no longer sees every tool call'),
    ]);
  });

  test('a renamed hook or contract, and a timeout, are no finding', () => {
    const after = hook('id = "h"') + contract().replace('.c]', '.d]') + server('timeout = 5');
    expect(said(hook() + contract() + server(), after)).toEqual([]);
  });
});
