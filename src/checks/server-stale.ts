import type { Check } from './check.js';
import { driftOf, staleDraft } from './drafts/drift.js';

export const serverStale: Check = {
  severity: 'error',
  summary: 'A server that checkrein wrote has left the policy, and is still in an agent.',
  help: `The agent keeps tools that the team has withdrawn. Run \`checkrein sync\` to remove the server.

A server that was there before checkrein adopted it is only a warning. That, and one that was edited by hand, takes \`sync --force\`.`,

  run: (project) =>
    driftOf(project, ['server'], ['stale']).map((drift) => {
      const server = `the server \`${drift.name}\``;
      return staleDraft(drift, drift.field ? `\`${drift.field}\` in ${server}` : server);
    }),
};
