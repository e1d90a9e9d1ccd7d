import { nameKey } from '../plan/lock/name-key.js';
import type { Drift } from '../plan/model.js';
import type { Project } from '../plan/project/model.js';
import { outlivedDenies } from './audit/outlived-denies.js';
import type { Check } from './check.js';
import { byOwner, driftOf, staleDraft } from './drafts/drift.js';

export const ruleStale: Check = {
  severity: 'error',
  summary: 'A rule that checkrein wrote has left the policy, and is still in an agent.',
  help: `The agent goes on refusing something that the policy no longer mentions. Run \`checkrein sync\` to remove the rule.

A rule that was there before checkrein adopted it is only a warning, and only \`sync --force\` removes it. \
So is a hand-written deny of the very thing that the policy only asks about.`,

  run: (project) => [
    ...byOwner(staleRules(project)).map(([first]) => {
      const rule = first.name === '' ? 'an earlier rule' : `the rule \`${first.name}\``;
      return staleDraft(first, first.spelling ? `\`${first.spelling}\` of ${rule}` : rule);
    }),
    ...outlivedDenies(project),
  ],
};

/** A rule whose rating was corrected is still in the policy, and its gap is the finding. */
function staleRules(project: Project): Drift[] {
  const corrected = new Set(
    project.compiled.gaps
      .filter(({ since }) => since)
      .map(({ harness, name }) => `${harness} ${nameKey(name)}`),
  );
  return driftOf(project, ['rule'], ['stale']).filter(
    ({ harness, name }) => !corrected.has(`${harness} ${nameKey(name)}`),
  );
}
