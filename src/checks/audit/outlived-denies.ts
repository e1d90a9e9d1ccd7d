import { placeKey } from '../../files/documents/place.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { scopeKey, scopesOf } from '../../model/meaning/scopes.js';
import { isForHarness, type Rule } from '../../model/rule.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';
import { holdings } from './holdings.js';
import { audited } from './context.js';

/**
 * The hand-written denies that keep an ask of the project's own from ever prompting, as after a rule
 * was softened. To be stricter than a preset or a shared policy is a team's right.
 */
export function outlivedDenies(project: Project): Draft[] {
  const { mode, policy, plan } = project;
  const shared = new Set(policy.shared.flatMap(({ rules }) => rules));
  const asks = policy.rules.filter(
    ({ effect, preset, name }) => effect === 'ask' && !preset && !shared.has(name),
  );
  if (mode !== 'policy' || asks.length === 0 || !mayHaveOne(project, asks)) return [];
  const reported = new Set(plan.drift.map(({ at }) => placeKey(at)));

  return holdings(project).flatMap(({ harness, rules, policyRulesAt }) => {
    const theirs = rules.filter(
      ({ effect, at }) =>
        effect === 'deny' && policyRulesAt(at).length === 0 && !reported.has(placeKey(at)),
    );
    if (theirs.length === 0) return [];
    const own = policy.rules.filter((rule) => isForHarness(rule, harness.id));
    const denying = indexScopes(own.filter(({ effect }) => effect === 'deny').flatMap(scopesOf));
    const asked = new Map(
      asks
        .filter((rule) => isForHarness(rule, harness.id))
        .flatMap(scopesOf)
        .map((scope) => [scopeKey(scope), scope]),
    );

    return theirs.flatMap(({ sense, spelling, at }): Draft[] => {
      const { subject, adoptable, near } = sense();
      const stated = subject ?? adoptable ?? near;
      const scope = (stated ? scopesOf({ effect: 'deny', subject: stated }) : [])
        .flatMap((denied) => asked.get(scopeKey(denied)) ?? [])
        .find((ask) => denying(ask).length === 0);
      if (!scope) return [];
      return [
        {
          severity: 'warning',
          since: '1.1.0',
          harness: harness.id,
          rule: scope.rule.name,
          at,
          source: scope.rule.origin,
          message: `${harness.name} still denies \`${spelling}\`, so the rule \`${scope.rule.name}\` never gets to ask.`,
          repair: 'checkrein did not write this line. Remove it, or make the rule a deny.',
        },
      ];
    });
  });
}

/** In most projects every deny is the policy's own, and working out what each one holds is costly. */
function mayHaveOne(project: Project, asks: Rule[]): boolean {
  const kinds = new Set(asks.map(({ subject }) => subject.kind));
  return audited(project).some(({ context: { rules, isCompiled } }) =>
    rules.some(({ effect, at, sense }) => {
      if (effect !== 'deny' || isCompiled(at)) return false;
      const { subject, adoptable, near } = sense();
      const stated = subject ?? adoptable ?? near;
      return stated !== undefined && kinds.has(stated.kind);
    }),
  );
}
