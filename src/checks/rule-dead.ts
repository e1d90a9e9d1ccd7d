import { audited, draftOf } from '../audit/context.js';
import { strayFiles } from '../audit/strays.js';
import type { Check } from './check.js';

export const ruleDead: Check = {
  severity: 'warning',
  summary: 'A hand-written rule can never match what it names.',
  help: `Agents accept many rules that they never apply, and say nothing: a path on Claude Code's \`Write\`, a \`*\` in a \
Codex pattern, a Gemini CLI policy file that \`policyPaths\` does not name. The rule reads as protection and gives none.

The finding gives the spelling that would match. Write that, or state the rule in \`checkrein.toml\` and let \`sync\` \
spell it. It is only a notice when the working rule already stands beside the dead one.`,

  run: (project) => [
    ...audited(project).flatMap((setup) =>
      (setup.audit.deadRules?.(setup.context) ?? []).map((flaw) => draftOf(setup, flaw)),
    ),
    ...strayFiles(project, 'rules'),
  ],
};
