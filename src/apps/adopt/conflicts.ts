import { loadedPaths, type Holding } from '../../checks/audit/holdings.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { scopesOf } from '../../model/meaning/scopes.js';
import type { Meaning } from '../../model/rule.js';
import { subjectToAdopt } from './exceptions.js';
import type { Conflict, FoundRule } from './model.js';

/**
 * Keeps a rule with the agents that have it when another explicitly allows what it stops. A wider
 * allow, such as all of `git`, says nothing about one command, and is no conflict.
 */
export function keptWithTheirOwn(rules: FoundRule[], holdings: Holding[]): FoundRule[] {
  const conflicts = new Map<Meaning, Conflict[]>();
  for (const holding of holdings) {
    const { id } = holding.harness;
    const loaded = loadedPaths(holding);
    const stopsItself = coverTest(rules.filter(({ heldBy }) => heldBy.includes(id)));
    // The index keeps one of two equal scopes, so each rule has its own.
    const foreign = rules
      .filter(({ heldBy }) => heldBy.length > 0 && !heldBy.includes(id))
      .map((rule) => ({ rule, covering: indexScopes(scopesOf(rule)) }));

    for (const allow of holding.context.rules) {
      const { effect, apart, at, spelling } = allow;
      if (effect !== 'allow' || apart || !loaded.has(at.file) || allow.sense().fault) continue;
      const subject = subjectToAdopt(allow) ?? allow.sense().near;
      if (!subject || stopsItself({ effect: 'ask', subject })) continue;
      const scopes = scopesOf({ effect: 'ask', subject });
      for (const { rule, covering } of foreign) {
        if (!scopes.some((scope) => covering(scope).length > 0)) continue;
        conflicts.set(rule, [
          ...(conflicts.get(rule) ?? []),
          { harness: id, spelling, file: at.file },
        ]);
      }
    }
  }
  return rules.map((rule) =>
    conflicts.has(rule)
      ? { ...rule, harnesses: rule.heldBy, conflicts: conflicts.get(rule) }
      : rule,
  );
}

/** Tells whether these rules stop all that another does, and as firmly. */
export function coverTest(rules: Meaning[]): (rule: Meaning) => boolean {
  const covering = indexScopes(rules.flatMap((rule) => scopesOf(rule)));
  return (rule) =>
    scopesOf(rule).every((scope) =>
      covering(scope).some((wide) => wide.rule.effect === 'deny' || rule.effect === 'ask'),
    );
}
