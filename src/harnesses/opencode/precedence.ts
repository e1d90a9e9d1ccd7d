import { rememberedFor } from '../../lib/collections/remembered.js';
import { firstOf, ruleIndex } from './rule-index.js';
import type { PermissionRule } from './ruleset.js';

// The last rule that matches a call decides it.

/** For each rule that is softened in whole or in part, the last later rule that does it. */
export const defeats = rememberedFor((rules: PermissionRule[]) => {
  const allows = ruleIndex(rules, ({ effect }) => effect === 'allow');
  const asks = ruleIndex(rules, ({ effect }) => effect === 'ask');
  const lastAllow = rules.findLastIndex(({ effect }) => effect === 'allow');
  const lastAsk = rules.findLastIndex(({ effect }) => effect === 'ask');

  const found = new Map<PermissionRule, PermissionRule>();
  rules.forEach((rule, position) => {
    const { effect } = rule;
    const allow =
      effect !== 'allow' && position < lastAllow && firstOf(allows.overlapping(rule, position));
    const winner =
      allow ||
      (effect === 'deny' && position < lastAsk && firstOf(asks.overlapping(rule, position)));
    if (winner) found.set(rule, winner);
  });
  return found;
});
