import type { Rule } from '../model/rule.js';
import { settingsFor, type Skill } from '../model/skill.js';
import { deadRule, type Flaw } from '../harnesses/common/audit/model.js';
import type { Setup } from '../plan/compile/model.js';
import type { Project } from '../plan/project/model.js';
import { auditDrafts, type Audited } from './audit/context.js';
import { idleHooks } from './audit/hooks/in-files.js';
import { idlePolicyHooks } from './audit/hooks/in-policy.js';
import { strayFiles } from './audit/strays.js';
import type { Check, Draft } from './check.js';

export const ruleDead: Check = {
  severity: 'warning',
  summary: 'A hand-written rule can never match what it names.',
  help: `Agents accept many rules that they never apply, and say nothing: a path on Claude Code's \`Write\`, a \`*\` in a \
Codex pattern, a Gemini CLI policy file that \`policyPaths\` does not name. The rule reads as protection and gives none.

The finding gives the spelling that would match. Write that, or state the rule in \`checkrein.toml\` and let \`sync\` \
spell it. It is only a notice when the working rule already stands beside the dead one.`,

  run: (project) => [
    ...auditDrafts(project, handWritten),
    ...strayFiles(project, 'rules'),
    ...project.policy.rules.flatMap(literalSyntax),
    ...inSkills(project),
    ...idleHooks(project),
    ...idlePolicyHooks(project),
    ...strayFiles(project, 'hooks'),
  ],
};

/** A rule of the policy means what the policy says, however a person would read its spelling. */
function handWritten({ audit, context, policyRulesAt }: Audited): Flaw[] | undefined {
  return audit.deadRules?.(context).filter(({ at }) => policyRulesAt(at).length === 0);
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

/** What other tools read as syntax, and a policy's pattern takes as part of a file's name. */
const LITERAL_SYNTAX = [
  {
    pattern: /\{[^{},]*,[^{}]*\}/,
    fault: 'braces are not expanded',
    repair: 'List each alternative as a pattern of its own.',
  },
  {
    pattern: /^!/,
    fault: 'a leading `!` makes no exception',
    repair: 'Remove that pattern, and narrow the others.',
  },
];

function literalSyntax({ name, subject, origin }: Rule): Draft[] {
  if (subject.kind !== 'read' && subject.kind !== 'edit') return [];
  return LITERAL_SYNTAX.filter(({ pattern }) =>
    subject.patterns.some((path) => pattern.test(path)),
  ).map(({ fault, repair }) => ({
    at: origin,
    rule: name,
    message: `In the rule \`${name}\`, ${fault}: the pattern matches only a name spelt just so.`,
    repair,
  }));
}

/** Native rules that are meant to take a tool away, and match nothing. */
export function deadRestrictions(skill: Skill, { harness, files }: Setup): Flaw[] {
  const dialect = harness.skills.tools;
  if (!dialect) return [];
  return settingsFor(skill, harness.id).flatMap(({ effect, native, at }) =>
    effect === 'deny' && native ? deadRule(native, at, dialect.faultOf(native, files)) : [],
  );
}
