import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { narrower } from '../../../src/checks/explain/guard.js';
import { judge } from '../../../src/guard/judge.js';
import {
  expressionLiterals,
  expressionMatcher,
  globLiterals,
  globMatcher,
} from '../../../src/lib/matching/expressions.js';
import { shortlist } from '../../../src/lib/matching/shortlist.js';
import { command, mcp, paths, rulebookOf, sampleProject } from '../../guard/support.js';

const joined = (pieces, maxLength, separator = '') =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(separator));

test('among many rules that begin alike, a text is compared with few', () => {
  const rules = Array.from({ length: 10_000 }, (_, at) => `git push task-${at} `);
  const candidates = shortlist(rules, (rule) => [rule])('git push task-7312 --now');
  expect(candidates).toContain('git push task-7312 ');
  expect(candidates.length).toBeLessThan(50);
});

test.each([
  [
    'expression',
    expressionMatcher,
    expressionLiterals,
    ['a', 'b', '.', '\\.', '?', '*', '{0}', '|', '(', ')', '[a|]', '\\x61', '\\w'],
  ],
  ['glob', globMatcher, globLiterals, ['a', 'b', '/', '*', '**', '?', '[ab]', '\\.', '.']],
])("a text that matches holds the %s's literals", (_name, matcher, literalsOf, pieces) => {
  const property = fc.property(
    joined(pieces, 5),
    joined(['a', 'b', '.', '/'], 4),
    (pattern, text) => {
      const missing = literalsOf(pattern).filter((literal) => !text.includes(literal));
      expect(matcher(pattern)(text) ? missing : []).toEqual([]);
    },
  );
  fc.assert(property, { numRuns: 3000 });
});

test("narrowing the guard's rules never changes its verdict", () => {
  const { site } = sampleProject();
  const rules = [
    'git push -f',
    'git push|pull --all',
    'npm install',
    'rm -rf ./build/',
    'terraform destroy',
    'docker compose down',
    'python3 manage.py',
    'tool --env prod',
    'rm ~/notes',
  ].map((text) => command(text));
  rules.push(
    paths('read', ['secrets/**', '*.pem']),
    paths('edit', ['infra/prod/']),
    mcp('hub*:drop_*'),
  );

  const scripts = fc.tuple(
    fc.constantFrom(
      'git push',
      '/bin/GIT pull',
      'npm i',
      'rm',
      'terraform apply',
      'docker-compose down',
      'py manage.py',
      'tool',
      'cat',
      'cd links; cat',
    ),
    joined(
      [
        '--force',
        '+main',
        '--all',
        '-fr',
        'build',
        '-destroy',
        '--env=prod',
        '~/notes',
        'infra',
        'vault/db.txt',
        'certs/*',
      ],
      3,
      ' ',
    ),
  );
  const calls = fc.oneof(
    {
      weight: 9,
      arbitrary: scripts.map((parts) => ({ kind: 'command', script: parts.join(' ') })),
    },
    fc.record({
      kind: fc.constantFrom('read', 'edit'),
      path: fc.constantFrom('links/vault/a', 'links/live/a', 'secrets', 'a'),
    }),
    fc.record({
      kind: fc.constant('mcp'),
      server: fc.constantFrom('hub1', 'db'),
      tool: fc.constantFrom('drop_all', 'get'),
    }),
  );

  const whole = rulebookOf(rules);
  const narrowed = narrower(whole, site);
  const property = fc.property(calls, (call) => {
    expect(judge([call], narrowed(call), site)?.rule).toBe(judge([call], whole, site)?.rule);
  });
  fc.assert(property, { numRuns: 1000 });
});
