import { HARNESS } from '../../harnesses/registry.js';
import { isLaterRelease } from '../../lib/release.js';
import type { Policy } from '../../model/policy.js';
import { modifiersOf, type Rule } from '../../model/rule.js';
import { asPlainWords } from '../../model/subject.js';
import type { Lock } from '../lock/model.js';

/** Earlier releases loaded `|` and `NAME=value` in a command as plain words. */
export const PIPES_SINCE = '1.1.0';

/** The policy as the release that wrote the lock read it, so that its files are no drift. */
export function asSynced(policy: Policy, lock: Lock): Policy {
  const behindIn = policy.harnesses.filter((id) => {
    const { gained } = HARNESS[id];
    return gained && isLaterRelease(gained.in, lock.release) && gained.concerns(policy);
  });
  const rules = isLaterRelease(PIPES_SINCE, lock.release)
    ? withoutPipes(policy.rules)
    : policy.rules;
  return { ...policy, rules, ...(behindIn.length > 0 && { behindIn }) };
}

function withoutPipes(rules: Rule[]): Rule[] {
  return rules.map((rule): Rule => {
    const { subject } = rule;
    if (subject.kind !== 'command' || !wasPlainWords(rule)) return rule;
    return { ...rule, subject: asPlainWords(subject), isLiteral: true };
  });
}

function wasPlainWords(rule: Rule): boolean {
  const modifiers = modifiersOf(rule);
  const wasLoaded = modifiers.every((modifier) => modifier === 'fedBy' || modifier === 'variables');
  return modifiers.length > 0 && wasLoaded && !rule.harnesses && !rule.preset;
}

/** Whether the next `sync` would read the policy otherwise. */
export function isBehind({ presets, rules, behindIn }: Policy): boolean {
  return (
    behindIn !== undefined ||
    presets.some(({ isEarlier }) => isEarlier) ||
    rules.some(({ isLiteral }) => isLiteral)
  );
}
