import { placeKey } from '../files/documents/place.js';
import { settingsFor, type Skill } from '../model/skill.js';
import { deadRule, type Flaw } from '../harnesses/common/audit/model.js';
import { ignoredLimits } from '../harnesses/common/audit/subagents.js';
import type { Setup } from '../plan/compile/model.js';
import type { Project } from '../plan/project/model.js';
import { auditDrafts, draftOf, projectContext, type Audited } from './audit/context.js';
import { deadPolicyRule } from './audit/dead-policy-rules.js';
import { idleHooks } from './audit/hooks/in-files.js';
import { voidRules } from './audit/void-rules.js';
import { idlePolicyHooks } from './audit/hooks/in-policy.js';
import { idleSkillPatterns } from './audit/idle-patterns.js';
import { missedDenies } from './audit/missed-denies.js';
import { strayFiles } from './audit/strays.js';
import type { Check, Draft } from './check.js';
import { driftOf } from './drafts/drift.js';
import { MASK_ROW } from '../model/protections.js';
import { rulesOfKind } from '../model/rule.js';
import { maskTerms } from '../plan/compile/rulebook.js';

export const ruleDead: Check = {
  severity: 'warning',
  summary: 'A rule, a hook or a setting does not do what it says.',
  help: `Agents accept many rules that they never apply, and say nothing: a path on Claude Code's \`Write\`, a \`*\` in a \
Codex pattern, a Gemini CLI policy file that \`policyPaths\` does not name. The rule reads as protection and gives none. \
So does a hook whose script cannot start or whose matcher selects no tool, and a setting that a project cannot make.

The finding gives the line that would work. Write that, or state the rule in \`checkrein.toml\` and let \`sync\` \
spell it. It is only a notice when the working rule already stands beside the dead one.`,

  run: (project) => [
    ...auditDrafts(project, (setup) => handWritten(project, setup)),
    ...strayFiles(project, 'rules'),
    ...idleMask(project),
    ...project.policy.rules.flatMap(deadPolicyRule),
    ...(project.mode === 'policy' ? voidRules(project.policy) : []),
    ...idleSkillPatterns(project),
    ...inSubagents(project),
    ...inSkills(project),
    ...idleHooks(project),
    ...idlePolicyHooks(project),
    ...strayFiles(project, 'hooks'),
  ],
};

/** A rule of the policy means what the policy says, however a person would read its spelling. */
function handWritten(project: Project, setup: Audited): Flaw[] {
  const { audit, context, policyRulesAt } = setup;
  const flaws = [...(audit.deadRules?.(context) ?? []), ...missedDenies(project, setup)];
  if (flaws.length === 0) return [];
  // What an earlier release wrote, and this one no longer would, is for `sync` to take away.
  const leaving = new Set(driftOf(project, ['rule'], ['stale']).map(({ at }) => placeKey(at)));
  return flaws.filter(
    ({ at, since }) => policyRulesAt(at).length === 0 && !(since && leaving.has(placeKey(at))),
  );
}

/** With no policy a sub-agent may be all that a harness has, so that need not be in use. */
function inSubagents({ setups, workspace, mode }: Project): Draft[] {
  const context = projectContext(workspace);
  return setups
    .filter(({ active }) => active || mode === 'audit')
    .flatMap((setup) => {
      const { subagents } = setup.harness.audit;
      return subagents ? ignoredLimits(subagents, context).map((flaw) => draftOf(setup, flaw)) : [];
    });
}

function inSkills({ policy, setups }: Project): Draft[] {
  const listed = setups.filter(({ active }) => active);
  return policy.skills.flatMap((skill) =>
    listed.flatMap((setup) =>
      deadRestrictions(skill, setup).map(({ at, message, repair }) => {
        return { at, message, repair, harness: setup.harness.id };
      }),
    ),
  );
}

/** Native rules that are meant to take a tool away, and match nothing. */
export function deadRestrictions(skill: Skill, { harness, files }: Setup): Flaw[] {
  const dialect = harness.skills.tools;
  if (!dialect) return [];
  return settingsFor(skill, harness.id).flatMap(({ effect, native, at }) =>
    effect === 'deny' && native ? deadRule(native, at, dialect.faultOf(native, files)) : [],
  );
}

function idleMask({ policy }: Project): Draft[] {
  const { mask } = policy.protections;
  const guardsFiles = rulesOfKind(policy.rules, 'read').some(({ effect }) => effect === 'deny');
  if (!mask || guardsFiles) return [];
  const { variables, secrets } = maskTerms(policy);
  if (variables.length + secrets.length > 0) return [];

  const message =
    '`mask` hides nothing, since no rule denies reading a file, and no server or contract names a variable.';
  const repair = 'Add `presets = ["secrets"]`, or a deny rule with `read = [".env"]`.';
  return [{ rule: MASK_ROW, at: mask, message, repair }];
}
