import type { Check } from './check.js';
import { gapDrafts } from './drafts/gaps.js';

export const ruleUnenforced: Check = {
  severity: 'error',
  summary: 'A listed harness has no way to enforce the rule.',
  help: `Many spellings are accepted by an agent and then do nothing, so checkrein writes none of them and reports the gap instead.

\`guard = true\` closes most gaps. Otherwise \`checkrein sync --accept-unenforced\` records each as an \`[[accept]]\`, where a reviewer sees it. An accepted gap is printed on every run, and fails only \`--strict\`.`,
  run: (project) => gapDrafts(project, 'rule'),
};
