import type { Check } from './check.js';
import { gapDrafts } from './drafts/gaps.js';

export const hookUnsupported: Check = {
  severity: 'error',
  summary: "A listed agent lacks this hook's event.",
  help: `The hook would never run there. \`checkrein matrix --hooks\` shows the events of each agent. A native hook is refused likewise when its event is misspelt, or its shape would make the agent drop the file.

Use an event that it has, give the hook a \`harnesses\` list, or record the gap with \`checkrein sync --accept-unenforced\`.`,
  run: (project) => gapDrafts(project, 'hook'),
};
