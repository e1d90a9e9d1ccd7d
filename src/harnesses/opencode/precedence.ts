import { groupBy } from '../../lib/collections/group-by.js';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import { isSofter } from '../common/rules/precedence.js';
import type { NativeEffect } from '../common/rules/reading.js';
import { covers, matches, overlap } from './patterns.js';
import { bareTool, type PermissionKey, type PermissionRule } from './ruleset.js';

// The last rule that matches a call decides it.

/** Whether some call matches both rules. */
export function rulesOverlap(left: PermissionKey, right: PermissionKey): boolean {
  return overlap(left.pattern, right.pattern) && toolsOverlap(left.tool, right.tool);
}

/** Whether every call that matches `narrow` matches `wide`. */
export function takesIn(wide: PermissionKey, narrow: PermissionKey): boolean {
  return covers(bareTool(wide.tool), bareTool(narrow.tool)) && covers(wide.pattern, narrow.pattern);
}

function toolsOverlap(left: string, right: string): boolean {
  const [one, other] = [bareTool(left), bareTool(right)];
  return one.includes('*') ? overlap(one, other) : matches(other, one);
}

/** Prepares to list, last first, the rules past a position that could share a call with a rule. */
export function ruleIndex(
  rules: PermissionRule[],
): (rule: PermissionKey, after?: number) => PermissionRule[] {
  // Patterns such as `*.pem` all start alike, so they are told apart by how they end.
  const groups = groupBy(rules.entries(), ([, { pattern }]) => /^\*.*[^*?]$/s.test(pattern));
  const byTail = prefixIndex(groups.get(true) ?? [], ([, rule]) => tailOf(rule));
  const byHead = prefixIndex(groups.get(false) ?? [], ([, rule]) => headOf(rule));
  return (rule, after = -1) =>
    byHead
      .related(headOf(rule))
      .concat(groups.has(true) ? byTail.related(tailOf(rule)) : [])
      .filter(([position]) => position > after)
      .sort(([left], [right]) => right - left)
      .map(([, other]) => other);
}

function headOf({ tool, pattern }: PermissionKey): string {
  const name = bareTool(tool);
  return /[*?]/.test(name) ? literalHead(name) : `${name} ${literalHead(pattern)}`;
}

function tailOf({ tool, pattern }: PermissionKey): string {
  return headOf({ tool, pattern: pattern.split('').reverse().join('') });
}

/** For each rule that is softened in whole or in part, the last later rule that does it. */
export const defeats = rememberedFor((rules: PermissionRule[]) => {
  const [lastAllow, lastAsk] = [lastSoftening(rules, 'allow'), lastSoftening(rules, 'ask')];
  const found = new Map<PermissionRule, PermissionRule>();
  rules.forEach((rule, position) => {
    const winner = lastAllow(rule, position) ?? lastAsk(rule, position);
    if (winner) found.set(rule, winner);
  });
  return found;
});

function lastSoftening(
  rules: PermissionRule[],
  effect: NativeEffect,
): (rule: PermissionRule, position: number) => PermissionRule | undefined {
  const candidates = rules.filter((rule) => rule.effect === effect);
  const related = ruleIndex(candidates);
  let passed = 0;
  const passedAt = rules.map((rule) => (rule.effect === effect ? ++passed : passed));

  return (rule, position) => {
    const before = passedAt[position] ?? 0;
    if (before === candidates.length || !isSofter(effect, rule.effect)) return undefined;
    return related(rule, before - 1).find((other) => rulesOverlap(rule, other));
  };
}
