import type { Answer } from '../../guard/model.js';
import type { Ruling } from '../../harnesses/common/prediction/model.js';
import type { Harness } from '../../harnesses/harness.js';
import type { Effect } from '../../model/policy.js';

/** `pass`: nothing in the project stops the call, which leaves it to the user's own settings. */
export type Outcome = Effect | 'pass';

/** What one harness does with one call. */
export interface Judgement {
  harness: Harness;
  outcome: Outcome;
  /** What stops the call. `built-in` is the harness itself, with no rule. */
  by?: 'native' | 'guard' | 'built-in';
  /** The rule of the policy that stops it. Absent for a hand-written one. */
  rule?: string;
  /** What the native rules alone make of it. */
  native?: Ruling;
  /** What the guard answers, when it is live in this harness. */
  guard?: Answer;
}

export function nativeOutcome(ruling: Ruling | undefined): Outcome {
  return ruling === undefined || ruling.effect === 'allow' ? 'pass' : ruling.effect;
}

export function isWeaker(outcome: Outcome, than: Outcome): boolean {
  const order: Outcome[] = ['pass', 'ask', 'deny'];
  return order.indexOf(outcome) < order.indexOf(than);
}
