import { clipped } from '../lib/output/safe-text.js';
import { maskText } from '../files/secrets/mask.js';
import type { Release } from '../lib/release.js';
import type { HarnessId } from '../model/harness-ids.js';
import { isForHarness, type Rule } from '../model/rule.js';
import type { SubjectKind } from '../model/subject.js';
import type { Project } from '../plan/project/model.js';
import { audited } from './audit/context.js';
import { openGaps } from './examination/acceptance.js';
import { CALL_FORMS, callOf } from './explain/call.js';
import {
  isWeaker,
  judgeFor,
  nativeOutcome,
  type CallOutcome,
  type HarnessJudgement,
} from './explain/judge.js';
import { shortfalls, type Shortfall } from './explain/shortfall.js';
import { imaginedSite } from './explain/site.js';
import type { Check, Draft } from './check.js';

export const ruleExampleFailed: Check = {
  severity: 'error',
  summary: 'A `blocks` or `passes` example is wrong in a listed agent.',
  help: `Examples are a rule's tests: commands, paths, addresses or names of tools, as its subject is. Each is judged as \`checkrein explain\` would, by the native rules and the guard that are really in the files.

A \`blocks\` example must be denied or, for an ask rule, at least prompt. A \`passes\` example must not be stopped as its rule would stop it, so that of a deny rule may still prompt under another rule. That of a shared policy is judged by that policy's rules alone. An agent in which the rule is an accepted gap is not held to its \`blocks\`.

Native rules match a command as typed, so most failures are mended by \`guard = true\` or by a rule for the other spelling.`,
  run: exampleFailures,
};

type ExampleFault = Pick<Draft, 'message' | 'repair' | 'repairCommand'>;

const LONGEST_QUOTE = 200;
const DOES: Record<CallOutcome, string> = {
  deny: 'denies',
  ask: 'asks about',
  pass: 'lets through',
};

/** Each `blocks` or `passes` example that is wrong, once for each harness that it is wrong in. */
function exampleFailures(project: Project): Draft[] {
  const rules = project.policy.rules.filter(
    ({ blocks, passes }) => blocks.length + passes.length > 0,
  );
  if (rules.length === 0) return [];

  const site = imaginedSite(project.workspace);
  const judge = judgeFor(project, site);
  const shortfallOf = shortfalls(project);
  const isAcceptedGap = acceptedGaps(project);

  const failuresOf = (rule: Rule, list: 'blocks' | 'passes'): Draft[] =>
    rule[list].flatMap((example, index) => {
      const at = { ...rule.origin, path: [...(rule.origin.path ?? []), list, index] };
      const call = callOf(kindOfExamples(rule), example, site);
      if (!call) return { at, rule: rule.name, ...malformed(rule) };

      return judge(call).flatMap((judgement) => {
        const harness = judgement.harness.id;
        if (!isForHarness(rule, harness)) return [];
        const fault =
          list === 'passes'
            ? wronglyStopped(rule, example, byOwnPolicy(project, rule, judgement))
            : isWeaker(judgement.outcome, rule.effect) &&
              !isAcceptedGap(rule, harness) &&
              notStopped(rule, example, judgement, shortfallOf(rule, judgement));
        if (!fault) return [];
        const since = list === 'blocks' ? releaseOfCause(project, rule, harness) : undefined;
        return { at, harness, rule: rule.name, since, ...fault };
      });
    });
  return rules.flatMap((rule) => [...failuresOf(rule, 'blocks'), ...failuresOf(rule, 'passes')]);
}

/** Only a command deletes a folder. */
function kindOfExamples({ subject }: Rule): SubjectKind {
  return subject.kind === 'edit' && subject.deleting ? 'command' : subject.kind;
}

/** An example that fails over a corrected rating, or a switch that is newly known, is as new as that. */
function releaseOfCause(project: Project, rule: Rule, harness: HarnessId): Release | undefined {
  const row = project.compiled.coverage.find((one) => one.rule === rule && one.harness === harness);
  if (!row?.guarded) return row?.support.since;
  const stopping = audited(project)
    .filter((setup) => setup.harness.id === harness)
    .flatMap(({ switches }) => switches().filter(({ stopsGuard }) => stopsGuard));
  return stopping.every(({ since }) => since) ? stopping[0]?.since : undefined;
}

function acceptedGaps({
  compiled,
  policy,
  today,
}: Project): (rule: Rule, harness: HarnessId) => boolean {
  const open = new Set(openGaps(compiled.gaps, policy.acceptances, today));
  const accepted = compiled.gaps.filter((gap) => gap.kind === 'rule' && !open.has(gap));
  const keys = new Set(accepted.map(({ harness, name }) => `${harness} ${name}`));
  return (rule, harness) => keys.has(`${harness} ${rule.name}`);
}

function malformed(rule: Rule): ExampleFault {
  return {
    message: `An example of \`${rule.name}\` is not something that the rule could match.`,
    repair: `Write ${CALL_FORMS[kindOfExamples(rule)].noun}, or remove it.`,
  };
}

function notStopped(
  rule: Rule,
  example: string,
  { harness, outcome }: HarnessJudgement,
  shortfall: Shortfall,
): ExampleFault {
  const { caveat, ...repair } = shortfall;
  const does = `${outcome === 'ask' ? 'only ' : ''}${DOES[outcome]}`;
  const message = `${harness.name} ${does} ${quoted(example)}, which \`${rule.name}\` should block.`;
  return { message: `${message} ${caveat}`.trim(), ...repair };
}

/** A shared policy's example says nothing of the stricter rules that a project may have beside it. */
function byOwnPolicy(project: Project, rule: Rule, judgement: HarnessJudgement): HarnessJudgement {
  const owner = project.policy.shared.find(({ rules }) => rules.includes(rule.name));
  if (!owner) return judgement;
  const { harness, native, guard } = judgement;
  const setup = audited(project).find((one) => one.harness === harness);
  const sources = native?.at ? (setup?.policyRulesAt(native.at) ?? []) : [];
  return {
    ...judgement,
    native: sources.some(({ name }) => owner.rules.includes(name)) ? native : undefined,
    guard: owner.rules.includes(guard?.rule ?? '') ? guard : undefined,
  };
}

function wronglyStopped(
  rule: Rule,
  example: string,
  judgement: HarnessJudgement,
): ExampleFault | undefined {
  const { harness, native, guard } = judgement;
  // What a harness does with no rule at all is nothing that the project could change.
  const nativelyStopped = native?.at && !isWeaker(nativeOutcome(native), rule.effect);
  const guardStops = guard && !isWeaker(guard.decision, rule.effect);
  if (!nativelyStopped && !guardStops) return undefined;

  const cause = nativelyStopped
    ? `${quoted(native.spelling)} in ${native.at?.file} matches it.`
    : `The guard stops it${guard?.rule ? `, by \`${guard.rule}\`` : ''}.`;
  return {
    message: `${harness.name} ${DOES[judgement.outcome]} ${quoted(example)}, which \`${rule.name}\` should let pass. ${cause}`,
    repair: 'Narrow the rule that matches it, or correct the example.',
  };
}

/** Masked before it is cut, since half a credential is no longer recognised. */
function quoted(text: string): string {
  return `\`${clipped(maskText(text), LONGEST_QUOTE)}\``;
}
