import { groupBy } from '../../lib/collections/group-by.js';
import { placeKey } from '../../files/documents/place.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import { defaultRuleName, type Subject } from '../../model/subject.js';
import { restrictionsAmong, type Restriction } from '../../harnesses/common/rules/reading.js';
import type { Project } from '../../plan/project/model.js';
import { holdings, type Holding } from '../../checks/audit/holdings.js';
import { keptWithTheirOwn } from './conflicts.js';
import { subjectToAdopt, withExceptions } from './exceptions.js';
import type { Found, FoundRule, LeftAlone } from './model.js';

/** The union of the deny and ask rules that hold in each harness, and of `declared`. */
export function findRules(project: Project, declared: FoundRule[]): Pick<Found, 'rules' | 'left'> {
  const rules = [...declared];
  const left: LeftAlone[] = [];

  for (const holding of holdings(project)) {
    const outcomeOf = adoption(holding);
    for (const native of restrictionsAmong(holding.context.rules)) {
      const { effect, reason, spelling, at } = native;
      const subject = outcomeOf(native);
      if (typeof subject !== 'string') {
        rules.push({
          name: defaultRuleName(effect, subject),
          effect,
          subject,
          reason: reason?.trim() || undefined,
          at,
          heldBy: [holding.harness.id],
        });
      } else {
        left.push({
          kind: 'rule',
          name: spelling,
          harness: holding.harness.id,
          file: at.file,
          reason: subject,
        });
      }
    }
  }
  return { rules: keptWithTheirOwn(distinct(rules), holdings(project)), left };
}

/** Gives a rule's subject in a policy, or else the reason why it has none. */
function adoption({ overrides, rules, context }: Holding): (rule: Restriction) => Subject | string {
  const holding = new Set(rules);
  const excepted = groupBy(overrides(), ({ defeated }) => placeKey(defeated.at));
  return (rule) => {
    if (!holding.has(rule)) return 'It has no effect as it stands. `checkrein check` says why.';
    const winners = excepted.get(placeKey(rule.at))?.map(({ at }) => at);
    if (!winners) return subjectToAdopt(rule) ?? 'A policy cannot express this rule exactly.';
    return (
      withExceptions(rule, context.rules, winners) ??
      'It has an exception that a policy cannot express exactly.'
    );
  };
}

/** Each rule once, with the first reason that any harness gives for it. */
function distinct(rules: FoundRule[]): FoundRule[] {
  const singles = rules.flatMap((rule) => {
    const { subject, effect } = rule;
    if (subject.kind !== 'read' && subject.kind !== 'edit') return [rule];
    return subject.patterns.map((pattern) => {
      const single = { ...subject, patterns: [pattern] };
      return { ...rule, subject: single, name: defaultRuleName(effect, single) };
    });
  });
  const alike = groupBy(singles, ({ effect, subject }) => `${effect} ${meaningOf(subject)}`);
  const merged = [...alike.values()].map((same) => ({
    ...same[0],
    reason: same.find(({ reason }) => reason)?.reason,
    // What another tool's source declares is meant for every agent.
    heldBy: same.some(({ heldBy }) => heldBy.length === 0)
      ? []
      : [...new Set(same.flatMap(({ heldBy }) => heldBy))],
  }));
  // Two rules can differ and still have one default name, as `a|b` and the alternatives a and b do.
  return [...groupBy(merged, ({ name }) => name).values()].flatMap((same) =>
    same.map((rule, index) =>
      index === 0 ? rule : { ...rule, name: `${rule.name} (${index + 1})` },
    ),
  );
}

function meaningOf(subject: Subject): string {
  if (subject.kind !== 'read' && subject.kind !== 'edit') return JSON.stringify(subject);
  return JSON.stringify([subject.kind, subject.patterns.map(parsePathPattern), subject.except]);
}
