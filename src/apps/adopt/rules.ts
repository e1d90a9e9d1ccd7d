import { groupBy } from '../../lib/collections/group-by.js';
import { placeKey } from '../../files/documents/place.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import { defaultRuleName, type Subject } from '../../model/subject.js';
import { restrictionsAmong, type Restriction } from '../../harnesses/common/rules/reading.js';
import type { Project } from '../../plan/project/model.js';
import { holdings, type Holding } from '../../checks/audit/holdings.js';
import type { Found, FoundRule, LeftAlone } from './model.js';

/** The union of the deny and ask rules that hold in each harness, and of `declared`. */
export function findRules(project: Project, declared: FoundRule[]): Pick<Found, 'rules' | 'left'> {
  const rules = [...declared];
  const left: LeftAlone[] = [];

  for (const holding of holdings(project)) {
    const obstacleTo = obstacles(holding);
    for (const native of restrictionsAmong(holding.context.rules)) {
      const { effect, reason, spelling, at } = native;
      const { subject } = native.sense();
      const obstacle = obstacleTo(native);
      if (subject && !obstacle) {
        rules.push({
          name: defaultRuleName(effect, subject),
          effect,
          subject,
          reason: reason?.trim() || undefined,
          at,
        });
      } else {
        const why = obstacle ?? 'A policy has no way to say exactly this.';
        left.push({
          kind: 'rule',
          name: spelling,
          harness: holding.harness.id,
          file: at.file,
          reason: why,
        });
      }
    }
  }
  return { rules: distinct(rules), left };
}

function obstacles({ overrides, rules }: Holding): (rule: Restriction) => string | undefined {
  const holding = new Set(rules);
  const excepted = new Set(overrides().map(({ defeated }) => placeKey(defeated.at)));
  return (rule) => {
    if (!holding.has(rule)) return 'It has no effect as it stands. `checkrein check` says why.';
    return excepted.has(placeKey(rule.at))
      ? 'It has an exception, which a rule of a policy cannot have.'
      : undefined;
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
  return JSON.stringify([subject.kind, subject.patterns.map(parsePathPattern)]);
}
