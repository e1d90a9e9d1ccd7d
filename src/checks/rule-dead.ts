import { audited, draftOf, type Audited } from '../audit/context.js';
import { policyRulesAt } from '../audit/policy-places.js';
import { strayFiles } from '../audit/strays.js';
import type { Project } from '../project/model.js';
import type { Check, Draft } from './check.js';

export const ruleDead: Check = {
  severity: 'warning',
  summary: 'A hand-written rule can never match what it names.',
  help: `Agents accept many rules that they never apply, and say nothing: a path on Claude Code's \`Write\`, a \`*\` in a \
Codex pattern, a Gemini CLI policy file that \`policyPaths\` does not name. The rule reads as protection and gives none.

The finding gives the spelling that would match. Write that, or state the rule in \`checkrein.toml\` and let \`sync\` \
spell it. It is only a notice when the working rule already stands beside the dead one.`,

  run: (project) => [
    ...audited(project).flatMap((setup) => handWritten(project, setup)),
    ...strayFiles(project, 'rules'),
  ],
};

/** A rule of the policy means what the policy says, however a person would read its spelling. */
function handWritten(project: Project, setup: Audited): Draft[] {
  const flaws = setup.deadRules();
  if (flaws.length === 0) return [];
  const rulesAt = policyRulesAt(project, setup);
  return flaws.filter(({ at }) => rulesAt(at).length === 0).map((flaw) => draftOf(setup, flaw));
}
