import type { HarnessId } from '../../model/harness-ids.js';
import type { Rule } from '../../model/rule.js';
import { isUnsupported } from '../../harnesses/common/unsupported.js';
import type { Project } from '../../plan/project/model.js';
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
  const keyOf = (harness: HarnessId | undefined, rule: string): string => `${harness} ${rule}`;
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
        repair: 'Mend what `checkrein check` reports for this harness.',
      };
    }
    if (lostRules.has(keyOf(harness.id, rule.name))) {
      return { caveat: 'Its files lack the rule.', ...SYNC };
    }
    if (native?.at) {
      return {
        caveat: `\`${native.spelling}\` in ${native.at.file} decides instead.`,
        repair: 'Remove or narrow that line, if it is not meant as an exception.',
      };
    }
    const couldGuard = !isUnsupported(harness.guard) && project.policy.guard === 'off';
    return {
      caveat:
        row?.support.level === 'unsupported'
          ? caveat
          : `The rule misses this call. ${caveat}`.trim(),
      repair: couldGuard
        ? 'Set `guard = true`, which sees through other spellings, or add a rule for this one.'
        : 'Add a rule for this spelling.',
    };
  };
}
