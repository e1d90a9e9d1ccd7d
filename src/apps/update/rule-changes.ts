import { canonical } from '../../files/documents/value.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { Policy } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import { defaultRuleName } from '../../model/subject.js';
import { meaningKey, ruleSource } from '../../policy/source-form.js';
import { paired } from '../../checks/access/shift.js';

export interface RuleEdit {
  before: Rule;
  after: Rule;
}

export interface RuleChanges {
  added: Rule[];
  dropped: Rule[];
  edited: RuleEdit[];
}

/** A rule is edited when it keeps its name, its subject or its reason, and stops other calls. */
export function ruleChanges(before: Policy, after: Policy): RuleChanges {
  const { pairs, gone, added } = paired(onlyIn(before, after), onlyIn(after, before), [
    ({ name }) => name,
    ({ subject }) => meaningKey({ effect: 'deny', subject }),
    unique(before, after, ({ subject, reason }) => reason && `${subject.kind} ${reason}`),
  ]);
  const edited = pairs.map(([earlier, later]) => ({ before: earlier, after: later }));
  return { added, dropped: gone, edited };
}

function onlyIn(policy: Policy, other: Policy): Rule[] {
  const keyOf = (rule: Rule): string =>
    canonical([meaningKey(rule), rule.harnesses?.toSorted() ?? null]);
  const others = new Set(other.rules.map(keyOf));
  return policy.rules.filter((rule) => !others.has(keyOf(rule)));
}

/** A likeness that several rules of one version share does not say which became which. */
function unique(
  before: Policy,
  after: Policy,
  likeness: (rule: Rule) => string | undefined,
): (rule: Rule) => string | undefined {
  const groups = [before, after].map(({ rules }) => groupBy(rules, likeness));
  return (rule) => {
    const key = likeness(rule);
    return groups.every((byKey) => byKey.get(key)?.length === 1) ? key : undefined;
  };
}

/** All that a rule stops, in one line. */
export function ruleText({ effect, subject, harnesses }: Rule): string {
  const { id: _id, effect: _effect, ...stated } = ruleSource({ effect, subject, harnesses });
  const [, ...modifiers] = Object.entries(stated);
  const name = defaultRuleName(effect, subject);
  const unsaid = modifiers.filter(([key]) => !name.includes(key));
  return [name, ...unsaid.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)].join(', ');
}
