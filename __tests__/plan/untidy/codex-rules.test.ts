import { expect, test } from '@jest/globals';
import { listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { folder } from '../../support/repository.js';
import { checkIn, errorsOf, POLICY, synced } from './support.js';

const TEAM = '.codex/rules/team.rules';
const SOURCE = listing('codex') + NO_FORCE_PUSH;

function errorsBeside(text) {
  const project = synced(SOURCE);
  project.write(TEAM, `${text}\n`);
  return errorsOf(checkIn(project));
}

// Each verdict below is that of `codex execpolicy check`.
test.each([
  ['prefix_rule(pattern = ["a"], decision = forbidden)', 'Nothing defines'],
  ['def f():\n    nope()', 'Nothing defines'],
  ['// note', 'comment starts with `#`'],
  ['prefix_rule(pattern = ("a", "b"))', 'not a list'],
  ['prefix_rule(pattern = ("a"))', 'not a list'],
  ['prefix_rule(pattern = ["a", ("b", "c")])', 'not a list'],
  ['prefix_rule(pattern = ["a"], match = ("a b",))', 'not a list'],
  ['prefix_rule(pattern: ["a"])', 'takes `=`'],
  ['prefix_rule(["a"], "deny")', '`decision`'],
  ['prefix_rule(["a"], pattern = ["a"])', 'twice'],
  ['prefix_rule(decision = "forbidden", ["a"])', 'needs its name'],
  ['prefix_rule(pattern = ["a"]),', 'comma'],
  ['rule(pattern = ["a"])', 'no function'],
])('%j makes Codex drop every rule', (text, cause) => {
  const errors = errorsBeside(text);
  expect(errors.map(({ check }) => check)).toEqual(['config-unreadable', 'rule-overridden']);
  expect(`${errors[0].message} ${errors[0].repair}`).toContain(cause);
});

test.each([
  'prefix_rule(["a"], "forbidden", ["a b"], ["b"], "why")',
  'prefix_rule(pattern = ["a"], decision = ("forbidden"), justification = ("a" + "b"))',
  'prefix_rule(pattern = ["a"], decision = "forbidden");',
  'x = ["a"]\nprefix_rule(pattern = x, decision = "forbidden")',
  'for c in sorted(["a"]):\n    prefix_rule(pattern = [f"{c}", c.upper()], decision = "prompt")',
  'def ban_rule(words):\n    prefix_rule(words, "forbidden")\nban_rule(words = ["a"])',
])('%j loads', (text) => {
  expect(errorsBeside(text)).toEqual([]);
});

test("a rule with positional arguments holds the policy's", () => {
  const project = folder({
    [POLICY]: SOURCE,
    [TEAM]: 'prefix_rule(["git", "push", "--force"], "forbidden")\n',
  });
  expect(checkIn(project)).toMatchObject({ status: 'clean', changes: [] });
});
