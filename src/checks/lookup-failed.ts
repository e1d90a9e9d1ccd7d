import type { Check } from './check.js';

export const lookupFailed: Check = {
  severity: 'warning',
  summary: "The base or a shared policy's origin could not be read, so a comparison was skipped.",
  help: `A comparison that was not made must not look like one that passed.

For the base, fetch its commit: \`check\` never uses the network. For a shared policy, check its address and ref, and \
give the Action a \`policy-token\` if the repository is private. \`--fail-on lookup-failed\` makes it an error.`,
};
