import type { Check } from './check.js';
import { driftDraft, driftOf, harnessName } from './drafts/drift.js';

export const serverMissing: Check = {
  severity: 'error',
  summary: "A declared server is absent from an agent's files.",
  help: `Run \`checkrein sync\`. To keep a server from one agent on purpose, give it a \`harnesses\` list in the policy.`,

  run: (project) =>
    driftOf(project, ['server'], ['missing']).map((drift) =>
      driftDraft(
        drift,
        `${harnessName(drift)} lacks the server \`${drift.name}\`: ${drift.at.file} does not hold it.`,
      ),
    ),
};
