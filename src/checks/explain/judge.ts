import { audited } from '../audit/context.js';
import type { Answer } from '../../guard/model.js';
import type { PlainCall, PredictionSite, Ruling } from '../../harnesses/common/prediction/model.js';
import type { Project } from '../../plan/project/model.js';
import { ruleNamer } from './attribution.js';
import { isGuardLive, vendoredGuard } from './guard.js';
import { isWeaker, nativeOutcome, type Judgement } from './model.js';

/** Prepares to judge calls in every active harness, by the files as they stand. */
export function judgeFor(project: Project, site: PredictionSite): (call: PlainCall) => Judgement[] {
  const askGuard = vendoredGuard(project, site);
  const judges = audited(project).map((setup) => ({
    harness: setup.harness,
    predict: setup.harness.predict?.(setup.files, site),
    isGuarded: isGuardLive(project, setup),
    nameOf: ruleNamer(project, setup),
  }));

  return (call) => {
    const answerIn = askGuard(call);
    return judges.map(({ harness, predict, isGuarded, nameOf }) => {
      const native = predict?.(call);
      const guard = isGuarded ? answerIn(harness) : undefined;
      return { harness, native, guard, ...decisive(native, guard, nameOf) };
    });
  };
}

/** The stricter of the two decides. Where they agree, a native rule is the one to name. */
function decisive(
  native: Ruling | undefined,
  guard: Answer | undefined,
  nameOf: (ruling: Ruling) => string | undefined,
): Pick<Judgement, 'outcome' | 'by' | 'rule'> {
  const outcome = nativeOutcome(native);
  if (guard && guard.decision !== 'pass') {
    const matters = native?.at
      ? isWeaker(outcome, guard.decision)
      : !isWeaker(guard.decision, outcome);
    if (matters) return { outcome: guard.decision, by: 'guard', rule: guard.rule };
  }
  if (!native || outcome === 'pass') return { outcome };
  return native.at ? { outcome, by: 'native', rule: nameOf(native) } : { outcome, by: 'built-in' };
}
