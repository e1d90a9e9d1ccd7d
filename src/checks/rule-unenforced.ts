import type { Check, Draft } from './check.js';
import { gapDrafts } from './drafts/gaps.js';
import { HARNESS } from '../harnesses/registry.js';
import { listed } from '../lib/text/plural.js';
import { MASK_ROW } from '../model/protections.js';
import type { Project } from '../plan/project/model.js';

export const ruleUnenforced: Check = {
  severity: 'error',
  summary: 'A listed agent has no way to enforce the rule.',
  help: `An agent accepts many rules that then do nothing. checkrein writes none of those, and reports a gap instead: a rule that this agent does not enforce.

\`guard = true\` adds a hook that closes most gaps. Otherwise \`checkrein sync --accept-unenforced\` records each as an \`[[accept]]\`, where a reviewer sees it. An accepted gap is printed on every run, and fails only \`--strict\`.`,
  run: (project) => [...gapDrafts(project, 'rule'), ...unmasked(project)],
};

/** Where some agents mask, those that cannot are no gap, and must still not pass in silence. */
function unmasked({ compiled, policy }: Project): Draft[] {
  const cells = compiled.protections.filter(({ name }) => name === MASK_ROW);
  const without = cells
    .filter(({ guarded }) => !guarded)
    .map(({ harness }) => HARNESS[harness].name);
  const at = policy.protections.mask;
  if (!at || without.length === 0 || without.length === cells.length) return [];
  return [
    {
      rule: MASK_ROW,
      at,
      severity: 'notice',
      message: `\`mask\` hides nothing in ${listed(without)}, where no hook can replace a tool's result.`,
      repair: 'Use one of the other agents for work that prints credentials.',
    },
  ];
}
