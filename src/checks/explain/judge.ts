import type { Place } from '../../files/documents/model.js';
import type { Effect } from '../../model/rule.js';
import type { Answer } from '../../guard/model.js';
import {
  byCall,
  type PlainCall,
  type PredictionSite,
  type Ruling,
} from '../../harnesses/common/prediction/model.js';
import { supported } from '../../harnesses/common/unsupported.js';
import type { Harness } from '../../harnesses/harness.js';
import type { Project } from '../../plan/project/model.js';
import { audited } from '../audit/context.js';
import { isGuardLive, vendoredGuard } from './guard.js';

/** `pass`: nothing in the project stops the call, which leaves it to the user's own settings. */
export type CallOutcome = Effect | 'pass';

/** What one harness does with one call. */
export interface HarnessJudgement {
  harness: Harness;
  outcome: CallOutcome;
  /** What stops the call. `built-in` is the harness itself, with no rule. */
  by?: 'native' | 'guard' | 'built-in';
  /** The rule of the policy that stops it. Absent for a hand-written one. */
  rule?: string;
  /** What the native rules alone make of it. */
  native?: Ruling;
  /** What the guard answers, when it is live in this harness. */
  guard?: Answer;
}

export function nativeOutcome(ruling: Ruling | undefined): CallOutcome {
  return ruling === undefined || ruling.effect === 'allow' ? 'pass' : ruling.effect;
}

export function isWeaker(outcome: CallOutcome, than: CallOutcome): boolean {
  const order: CallOutcome[] = ['pass', 'ask', 'deny'];
  return order.indexOf(outcome) < order.indexOf(than);
}

/** Prepares to judge calls in every active harness, by the files as they stand. */
export function judgeFor(
  project: Project,
  site: PredictionSite,
): (call: PlainCall) => HarnessJudgement[] {
  const askGuard = vendoredGuard(project, site);
  const judges = audited(project).map((setup) => ({
    harness: setup.harness,
    predict: supported(setup.harness.rules.predict)?.(setup.files, site),
    isGuarded: isGuardLive(project, setup),
    nameOf: (at: Place) => setup.policyRulesAt(at).at(-1)?.name,
  }));

  return (call) => {
    const answerIn = askGuard(call);
    return judges.map(({ harness, predict, isGuarded, nameOf }) => {
      const native = predict && byCall(predict, call);
      const guard = isGuarded ? answerIn(harness) : undefined;
      return { harness, native, guard, ...decisive(native, guard, nameOf) };
    });
  };
}

/** The stricter of the two decides. Where they agree, a native rule is the one to name. */
function decisive(
  native: Ruling | undefined,
  guard: Answer | undefined,
  nameOf: (at: Place) => string | undefined,
): Pick<HarnessJudgement, 'outcome' | 'by' | 'rule'> {
  const outcome = nativeOutcome(native);
  if (guard && guard.decision !== 'pass') {
    const matters = native?.at
      ? isWeaker(outcome, guard.decision)
      : !isWeaker(guard.decision, outcome);
    if (matters) return { outcome: guard.decision, by: 'guard', rule: guard.rule };
  }
  if (!native || outcome === 'pass') return { outcome };
  return native.at
    ? { outcome, by: 'native', rule: nameOf(native.at) }
    : { outcome, by: 'built-in' };
}
