import { describe, expect, test } from '@jest/globals';
import {
  serverTable,
  withAcceptances,
  withoutServer,
  withRules,
  withServers,
} from '../../src/policy/edit.js';
import { HEAD, policyOf, rule } from './support.js';

const GAP = { check: 'rule-unenforced', harness: 'codex', rule: 'deny read "a"', reason: 'Why.' };
const EARLIER = 'check = "rule-dead", file = "a", reason = "r"';

const isSubsequence = (part, whole) =>
  whole.split('').reduce((found, next) => found + Number(next === part[found]), 0) === part.length;

describe('withAcceptances', () => {
  test('appends a table', () => {
    expect(withAcceptances(HEAD, [GAP])).toBe(`${HEAD}
[[accept]]
check = "rule-unenforced"
harness = "codex"
rule = "deny read \\"a\\""
reason = "Why."
`);
  });

  test.each([
    ['no final newline', `${HEAD}# The end`],
    ['a byte order mark and CRLF', `\uFEFF${HEAD}${rule('read = ["a"]')}`.replaceAll('\n', '\r\n')],
    ['an empty inline list', `${HEAD}accept = [] # none yet\n`],
    ['an inline list', `${HEAD}accept = [{ ${EARLIER} }]\n${rule('read = ["a"]')}`],
    [
      'a spread list',
      `${HEAD}accept = [\n  # why\n  { ${EARLIER}, until = 2027-06-30 } # soon\n]\n`,
    ],
    ['tables', `${HEAD}[[accept]]\n${EARLIER.replaceAll(', ', '\n')}\n\n${rule('read = ["a"]')}`],
  ])('keeps every byte of a file with %s', (_, before) => {
    const after = withAcceptances(before, [GAP, { ...GAP, until: '2030-01-01' }]);

    expect(isSubsequence(before, after)).toBe(true);
    expect(/(?<!\r)\n/.test(after)).toBe(!before.includes('\r'));
    expect(policyOf(after).acceptances).toMatchObject([
      ...policyOf(before).acceptances,
      GAP,
      { ...GAP, until: '2030-01-01' },
    ]);
  });
});

test.each([
  rule('command = ["git", ["push", "pull"]]\nexact = true\nblocks = ["git push"]'),
  '[[policy.rules]]\nid = "keys"\neffect = "ask"\nread = [".env"]\nreason = "A \\"b\\"\\nc"\n',
  rule('mcp = "github:delete_*"'),
])('withRules spells %j as it was read', (text) => {
  expect(withRules('', [policyOf(HEAD + text).rules[0]])).toBe(text);
});

test.each([
  '[servers."a.b"]\ncommand = "npx"\nargs = ["${A:-x}"]\nenv = { __proto__ = "1" }\ntimeout = 5\n',
  '[servers.__proto__]\ntransport = "sse"\nurl = "https://a.example"\nharnesses = ["claude"]\n',
])('serverTable spells %j as it was read', (text) => {
  expect(serverTable(policyOf(HEAD + text).servers[0])).toBe(text);
});

test.each([HEAD, `${HEAD}\n# Ours\n[servers.b]\ncommand = "b" # why\n`])(
  'adding a server to %j and removing it gives the same text',
  (before) => {
    const added = withServers(before, policyOf(`${HEAD}[servers.a]\ncommand = "a"`).servers);
    expect(policyOf(added).servers.at(-1).name).toBe('a');
    expect(withoutServer(added, 'a')).toBe(before);
  },
);
