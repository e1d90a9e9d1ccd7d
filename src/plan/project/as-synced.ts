import { isLaterRelease } from '../../lib/release.js';
import type { Policy } from '../../model/policy.js';
import { modifiersOf, type Rule } from '../../model/rule.js';
import { asPlainWords } from '../../model/subject.js';
import type { Lock } from '../lock/model.js';

/** Earlier releases loaded `|` and `NAME=value` in a command as plain words. */
export const PIPES_SINCE = '1.1.0';

/** The policy as the release that wrote the lock read it, so that its files are no drift. */
export function asSynced(policy: Policy, lock: Lock): Policy {
  if (!isLaterRelease(PIPES_SINCE, lock.release)) return policy;
  const rules = policy.rules.map((rule): Rule => {
    const { subject } = rule;
    if (subject.kind !== 'command' || !wasPlainWords(rule)) return rule;
    return { ...rule, subject: asPlainWords(subject), isLiteral: true };
  });
  return { ...policy, rules };
}

function wasPlainWords(rule: Rule): boolean {
  const modifiers = modifiersOf(rule);
  const wasLoaded = modifiers.every((modifier) => modifier === 'fedBy' || modifier === 'variables');
  return modifiers.length > 0 && wasLoaded && !rule.harnesses && !rule.preset;
}

/** Whether the next `sync` would read the policy otherwise. */
export function isBehind({ presets, rules }: Policy): boolean {
  return presets.some(({ isEarlier }) => isEarlier) || rules.some(({ isLiteral }) => isLiteral);
}
