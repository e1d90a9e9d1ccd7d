import type { Check } from './check.js';

export const policyWeakened: Check = {
  severity: 'warning',
  summary: 'Against the base, the policy lets agents do more.',
  help: `A change that deletes a rule and runs \`sync\` leaves no drift, and is the one that a reviewer most needs to see. \
Rules are compared by meaning, so renaming, reordering, splitting or widening one is no finding.

It is raised for a rule that was dropped, narrowed, softened, given an \`except\`, skipped or only observed; for a dropped preset, agent, folder, guard, \`pre_tool_use\` \
hook or whole policy; for an exception that was added or extended; and for a new or changed server, hook or contract.

Review the change, and undo what was not intended. No \`[[accept]]\` covers this check. \
\`--fail-on policy-weakened\` makes it an error.`,
};
