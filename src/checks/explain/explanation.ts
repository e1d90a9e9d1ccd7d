import { rulebookFor } from '../../plan/compile/rulebook.js';
import { judge } from '../../guard/judge.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';
import type { PlainCall, PredictionSite } from '../../harnesses/common/prediction/model.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { TESTED } from '../../harnesses/tested.js';
import type { Effect, Rule } from '../../model/policy.js';
import { locate } from '../examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import type { Evidence, Location } from '../../model/report.js';
import { maskText } from '../../files/secrets/mask.js';
import { judgeFor } from './judge.js';
import { isWeaker, nativeOutcome, type Judgement, type Outcome } from './model.js';
import { shortfalls } from './shortfall.js';

export interface HarnessVerdict {
  harness: HarnessId;
  verdict: Outcome;
  by?: Judgement['by'];
  /** The name of the policy's rule that stops the call. */
  rule?: string;
  /** The verdict of the harness alone. */
  withoutGuard: Outcome;
  /** What the guard answers. Absent where it is not live. */
  guard?: { decision: Outcome; message?: string };
  /** The line that decides among the harness's own rules. What is built in has no file. */
  native?: { effect: Effect | 'allow'; spelling: string; reason?: string } & Partial<Location>;
  /** Why the verdict falls short of the policy's rule, and what would mend that. */
  caveat?: string;
  repair?: string;
  evidence: Evidence;
}

/** The result of `explain`, exactly as `--format json` prints it. */
export interface Explanation {
  version: 1;
  call: { kind: PlainCall['kind']; subject: string };
  /** The rule of the policy that is meant for this call, however it is spelt. */
  rule?: { name: string; effect: Effect; reason?: string } & Location;
  verdicts: HarnessVerdict[];
}

export function explainCall(
  project: Project,
  site: PredictionSite,
  call: PlainCall,
  subject: string,
): Explanation {
  const rule = intendedRule(project, site, call);
  const shortfallOf = shortfalls(project);

  const verdicts = judgeFor(
    project,
    site,
  )(call).map((judgement) => ({
    ...verdictOf(project, judgement),
    ...(rule && isWeaker(judgement.outcome, rule.effect) && shortfallOf(rule, judgement)),
  }));
  return masked({
    version: 1,
    call: { kind: call.kind, subject },
    rule: rule && {
      name: rule.name,
      effect: rule.effect,
      reason: rule.reason,
      ...locate(project.workspace, rule.origin),
    },
    verdicts,
  });
}

function intendedRule(
  { policy }: Project,
  site: PredictionSite,
  call: PlainCall,
): Rule | undefined {
  try {
    const verdict = judge([call], rulebookFor(policy, []), site);
    return policy.rules.find(({ name }) => name === verdict?.rule.name);
  } catch (error) {
    if (error instanceof Unjudgeable) return undefined;
    throw error;
  }
}

function verdictOf({ workspace }: Project, judgement: Judgement): HarnessVerdict {
  const { harness, outcome, by, rule, native, guard } = judgement;
  return {
    harness: harness.id,
    verdict: outcome,
    by,
    rule,
    withoutGuard: nativeOutcome(native),
    guard: guard && {
      decision: guard.decision,
      message: 'message' in guard ? guard.message : undefined,
    },
    native: native && {
      effect: native.effect,
      spelling: native.spelling,
      reason: native.reason,
      ...(native.at && locate(workspace, native.at)),
    },
    evidence: TESTED[harness.id] ? 'tested' : 'documented',
  };
}

/** The call and the rules are other people's text, and either may hold a credential. */
export function masked<Result>(explanation: Result): Result {
  const text = JSON.stringify(explanation, (_key, value: unknown) =>
    typeof value === 'string' ? maskText(value) : value,
  );
  return JSON.parse(text) as Result;
}
