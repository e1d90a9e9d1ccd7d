import type { Check } from './check.js';

export const policyRequired: Check = {
  severity: 'error',
  summary: 'A shared policy that the workflow requires is not included, or not as published.',
  help: `The Action's \`require\` input names shared policies that the project must include. \
The copy is compared with the pinned commit at its origin, and that commit must be in the history of the ref. \
It is also raised when no listed agent enforces the policy, when a change goes back to an earlier version or takes its rules away from an agent, \
and when a change alters the copy while the origin cannot be read.

A shared policy's \`[floor]\` raises it too: for an agent that is not listed, for an exception where none is allowed, and for a pin that is overdue.

Restore the include, then run \`checkrein update\` and \`checkrein sync\`. \
Neither an \`[[accept]]\` nor \`only-new\` excuses this check, or a missing rule of a required policy.`,
};
