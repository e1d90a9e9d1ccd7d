import type { Check } from './check.js';
import { byOwner, driftOf, staleDraft } from './drafts/drift.js';

export const ruleStale: Check = {
  severity: 'error',
  summary: 'A rule that checkrein wrote has left the policy, and is still in a harness.',
  help: `The agent goes on refusing something that the policy no longer mentions. Run \`checkrein sync\` to remove the rule.

A rule that was there before checkrein adopted it is only a warning, and only \`sync --force\` removes it.`,

  run: (project) =>
    byOwner(driftOf(project, ['rule'], ['stale'])).map(([first]) => {
      const rule = `the rule \`${first.name}\``;
      return staleDraft(first, first.spelling ? `\`${first.spelling}\` of ${rule}` : rule);
    }),
};
