import type { GuardRule } from '../model.js';

const REASON =
  'It would change the rules that hold for coding agents here, which is for a person to decide.';

/** Stands for the rulebook's protected paths, which are literal and anchored at the root. */
export const PROTECT_FILES: GuardRule = {
  name: 'protect the policy',
  effect: 'ask',
  subject: { kind: 'edit', patterns: [] },
  reason: REASON,
};

export const PROTECT_FROM_REMOVAL: GuardRule = {
  name: 'protect the policy',
  effect: 'ask',
  subject: { kind: 'command', words: [['checkrein'], ['remove']], exact: false },
  reason: REASON,
};

/** No harness has a rule of its own for these, so only the hook can stop such a call. */
export function isProtection(rule: GuardRule): boolean {
  return rule === PROTECT_FILES || rule === PROTECT_FROM_REMOVAL;
}
