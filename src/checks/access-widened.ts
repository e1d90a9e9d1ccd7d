import type { Check } from './check.js';

export const accessWidened: Check = {
  severity: 'warning',
  since: '1.1.0',
  summary: "Against the base, the agents' own files or a workflow let agents do more.",
  help: `It compares what each agent can do, before and after, from every file that it loads, with or without a policy. \
Reordering, respelling and moving are no finding, nor is a narrow allow such as \`npm run lint\`.

It is raised when code can now run or a secret leave with nobody asked, and when a limit is lifted. \
\`checkrein diff\` prints the whole comparison.

Review the change, and undo what was not intended. No \`[[accept]]\` covers this check. \
\`--fail-on access-widened\` makes it an error, together with \`policy-weakened\`, and the Action's \`approvers\` can then let it pass.`,
};
