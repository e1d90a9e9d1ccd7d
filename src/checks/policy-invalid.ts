import type { Check } from './check.js';

export const policyInvalid: Check = {
  severity: 'error',
  summary: 'The policy does not load.',
  help: `Nothing can be compared with a policy that does not load, so the run ends with exit code 2. Every mistake in \`checkrein.toml\`, its includes and \`checkrein.lock\` is listed at once, each with its line and repair.`,
  run: ({ problems }) => problems,
};
