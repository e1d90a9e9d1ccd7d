import { nameKey } from '../../plan/lock/name-key.js';
import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Rule } from '../../model/rule.js';
import { reachableGuard, seesCallsOf } from '../../harnesses/common/guard.js';
import { supported } from '../../harnesses/common/unsupported.js';
import type { Harness } from '../../harnesses/harness.js';
import type { Project } from '../../plan/project/model.js';
import { audited } from '../audit/context.js';
import type { HarnessJudgement } from './judge.js';

export interface Shortfall {
  caveat: string;
  repair: string;
  repairCommand?: string;
}

const SYNC = { repair: 'Run `checkrein sync`.', repairCommand: 'checkrein sync' };

/** Prepares to say why a harness does less with a call than a rule asks, and what would mend it. */
export function shortfalls(
  project: Project,
): (rule: Rule, judgement: HarnessJudgement) => Shortfall {
  const { compiled, plan } = project;
  const keyOf = (harness: HarnessId | undefined, rule: string): string =>
    `${harness} ${nameKey(rule)}`;
  const coverage = new Map(
    compiled.coverage.map((row) => [keyOf(row.harness, row.rule.name), row]),
  );

  const lost = plan.drift.filter(({ state }) => state === 'missing' || state === 'edited');
  const lostRules = new Set(
    lost.filter(({ kind }) => kind === 'rule').map(({ harness, name }) => keyOf(harness, name)),
  );
  const lostGuards = new Set(
    lost.filter(({ kind }) => kind === 'guard').map(({ harness }) => harness),
  );

  // An ask that merely catches what a deny misses is protection, and must not be advised away.
  const outranks = (harness: Harness, at: Place): boolean =>
    audited(project)
      .filter((setup) => setup.harness === harness)
      .some((setup) => setup.overrides().some((one) => placeKey(one.at) === placeKey(at)));

  return (rule, { harness, native, guard }) => {
    const row = coverage.get(keyOf(harness.id, rule.name));
    const caveat = row?.support.caveat ?? '';

    if (row?.guarded && (lostGuards.has(harness.id) || lostGuards.has(undefined))) {
      return { caveat: 'The guard is missing here, or does not match the policy.', ...SYNC };
    }
    if (row?.guarded && !guard) {
      return {
        caveat:
          'The guard does not run here: its hook is switched off, or in a file that does not load.',
        repair: 'Repair what `checkrein check` reports for this agent.',
      };
    }
    if (lostRules.has(keyOf(harness.id, rule.name))) {
      return { caveat: 'Its files lack the rule.', ...SYNC };
    }
    if (!row) {
      return {
        caveat: 'The rule is not for this agent.',
        repair: `Add \`${harness.id}\` to the rule's \`harnesses\`, if it should be.`,
      };
    }
    if (native?.at && (native.effect === 'allow' || outranks(harness, native.at))) {
      return {
        caveat: `\`${native.spelling}\` in ${native.at.file} decides instead.`,
        repair: 'Remove or narrow that line, if it is not meant as an exception.',
      };
    }

    const wiring = supported(reachableGuard(harness, project.workspace.prefix));
    const couldGuard =
      project.policy.guard === 'off' && wiring !== undefined && seesCallsOf(wiring, rule.subject);
    if (row.support.level === 'unsupported') {
      const keep = native?.at ? ` Keep \`${native.spelling}\`, which at least asks.` : '';
      return {
        caveat,
        repair: couldGuard
          ? `Set \`guard = true\`, which adds a hook that enforces it.${keep}`
          : `No rule of a project can stop this call in ${harness.name}.${keep}`,
      };
    }
    return {
      caveat: `The rule misses this call. ${caveat}`.trim(),
      repair: couldGuard
        ? 'Set `guard = true`, which adds a hook that also catches other ways to write a command, or add a rule for this one.'
        : 'Add a rule for this form of the call.',
    };
  };
}
