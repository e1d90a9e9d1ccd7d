import { holdings, type Holding } from '../../checks/audit/holdings.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { placeKey } from '../../files/documents/place.js';
import type { NativeRule } from '../../harnesses/harness.js';
import type { Subject } from '../../model/policy.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import { defaultRuleName } from '../../model/subject.js';
import type { Project } from '../../plan/project/model.js';
import type { Found, FoundRule, LeftAlone } from './model.js';

/** The union of the deny and ask rules that hold in each harness, and of `declared`. */
export function findRules(project: Project, declared: FoundRule[]): Pick<Found, 'rules' | 'left'> {
  const rules = [...declared];
  const left: LeftAlone[] = [];

  for (const holding of holdings(project)) {
    const obstacleTo = obstacles(holding);
    for (const native of holding.harness.rules.written(holding.files)) {
      const { effect, subject, reason, spelling, at } = native;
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

function obstacles({ audit, context, rules }: Holding): (rule: NativeRule) => string | undefined {
  const holding = new Set(rules.map(({ at }) => placeKey(at)));
  const excepted = new Set(audit.overrides?.(context).map(({ defeated }) => placeKey(defeated.at)));
  return ({ at }) => {
    if (!holding.has(placeKey(at)))
      return 'It has no effect as it stands. `checkrein check` says why.';
    return excepted.has(placeKey(at))
      ? 'It has an exception, which a rule of a policy cannot have.'
      : undefined;
  };
}

/** Each rule once, with the first reason that any harness gives for it. */
function distinct(rules: FoundRule[]): FoundRule[] {
  const singles = rules.flatMap((rule) => {
    const { subject, effect } = rule;
    if (subject.kind === 'command' || subject.kind === 'mcp') return [rule];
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
  if (subject.kind === 'command' || subject.kind === 'mcp') return JSON.stringify(subject);
  return JSON.stringify([subject.kind, subject.patterns.map(parsePathPattern)]);
}
