import { maskText } from '../../files/secrets/mask.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Evidence, Location } from '../../model/report.js';
import { isForHarness, type Effect, type Rule } from '../../model/rule.js';
import type { SubjectKind } from '../../model/subject.js';
import { deedsOf, matchesAmong, verdictOn } from '../../guard/judge.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';
import type { PlainCall, PredictionSite } from '../../harnesses/common/prediction/model.js';
import type { NativeEffect } from '../../harnesses/common/rules/reading.js';
import { TESTED_VERSIONS } from '../../harnesses/tested.js';
import { rulebookFor } from '../../plan/compile/rulebook.js';
import type { Project } from '../../plan/project/model.js';
import { locate } from '../examination/findings.js';
import { exceptionFor, type Exception } from './exception.js';
import {
  isWeaker,
  judgeFor,
  nativeOutcome,
  type CallOutcome,
  type HarnessJudgement,
} from './judge.js';
import { shortfalls } from './shortfall.js';

export interface HarnessVerdict {
  harness: HarnessId;
  verdict: CallOutcome;
  by?: HarnessJudgement['by'];
  /** The name of the policy's rule that stops the call. */
  rule?: string;
  /** The verdict of the harness alone. */
  withoutGuard: CallOutcome;
  /** What the guard answers. Absent where it is not live. */
  guard?: { decision: CallOutcome; message?: string };
  /** The line that decides among the harness's own rules. What is built in has no file. */
  native?: { effect: NativeEffect; spelling: string; reason?: string } & Partial<Location>;
  /** Why the verdict falls short of the policy's rule, and what would mend that. */
  caveat?: string;
  repair?: string;
  evidence: Evidence;
}

/** The result of `explain`, exactly as `--format json` prints it. */
export interface Explanation {
  version: 1;
  call: { kind: SubjectKind; subject: string };
  /** The rule of the policy that is meant for this call, however it is spelt. */
  rule?: { name: string; effect: Effect; reason?: string } & Location;
  /** What takes this call out of that rule, ready to paste. */
  exception?: Exception;
  /** The names of the rules on trial that match the call, when any does. */
  observed?: string[];
  verdicts: HarnessVerdict[];
}

export function explainCall(
  project: Project,
  site: PredictionSite,
  call: PlainCall,
  subject: string,
): Explanation {
  const { rule, exception, observed } = intendedRules(project, site, call);
  const shortfallOf = shortfalls(project);
  const remarkOn = (judgement: HarnessJudgement): Partial<HarnessVerdict> | undefined => {
    if (!rule || !isWeaker(judgement.outcome, rule.effect)) return undefined;
    if (isForHarness(rule, judgement.harness.id)) return shortfallOf(rule, judgement);
    return { caveat: 'The rule is for other agents.' };
  };

  const verdicts = judgeFor(
    project,
    site,
  )(call).map((judgement) => ({
    ...verdictOf(project, judgement),
    ...remarkOn(judgement),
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
    exception,
    observed,
    verdicts,
  });
}

function intendedRules(
  { policy }: Project,
  site: PredictionSite,
  call: PlainCall,
): { rule?: Rule; exception?: Exception; observed?: string[] } {
  try {
    const deeds = deedsOf([call], site);
    const verdict = verdictOn(deeds, rulebookFor(policy, []), site);
    const observed = matchesAmong(policy.observed, deeds, site).map(({ rule }) => rule.name);
    const rule = policy.rules.find(({ name }) => name === verdict?.rule.name);
    const skipped = [...policy.skipped].flatMap(([name, at]) =>
      at.file === policy.file ? name : [],
    );
    return {
      rule,
      exception: rule && exceptionFor(rule, deeds, site, skipped),
      observed: observed.length > 0 ? [...new Set(observed)] : undefined,
    };
  } catch (error) {
    if (error instanceof Unjudgeable) return {};
    throw error;
  }
}

function verdictOf({ workspace }: Project, judgement: HarnessJudgement): HarnessVerdict {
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
    evidence: TESTED_VERSIONS[harness.id] ? 'tested' : 'documented',
  };
}

/** The call and the rules are other people's text, and either may hold a credential. */
export function masked<Result>(explanation: Result): Result {
  const text = JSON.stringify(explanation, (_key, value: unknown) =>
    typeof value === 'string' ? maskText(value) : value,
  );
  return JSON.parse(text) as Result;
}
