import type { Drift } from '../plan/model.js';
import type { Moved } from '../model/report.js';
import type { Check, Draft } from './check.js';
import { driftDraft, driftOf, harnessName } from './drafts/drift.js';

const CAUSES: Record<Moved, string> = {
  source: 'The policy has changed since the last sync.',
  harness: 'This file was edited by hand since the last sync.',
  both: 'Both have changed since the last sync.',
  unknown: 'Nothing records which of the two changed.',
};

export const serverDiverged: Check = {
  severity: 'error',
  summary: "A field of a server differs between the policy and an agent's file.",
  help: `The finding names the field and, in \`moved\`, the side that changed: \`source\`, \`harness\`, \`both\` or \`unknown\`. Only fields that the policy states are compared, and by meaning rather than spelling. Values are never shown.

When the policy moved, run \`checkrein sync\`. Otherwise copy the edit into \`checkrein.toml\` to keep it, or run \`checkrein sync --force\` to discard it.`,
  run: (project) => driftOf(project, ['server'], ['edited']).map(draftOf),
};

function draftOf(drift: Drift): Draft {
  const { name, field, moved = 'unknown', needsForce, source } = drift;
  const message = `\`${field}\` of the server \`${name}\` is not the same for ${harnessName(drift)} as in the policy. ${CAUSES[moved]}`;
  const draft = driftDraft(drift, message);
  if (!needsForce) return draft;
  return {
    ...draft,
    repair: `To keep this value, put it in ${source?.file}. To restore the policy's, run \`checkrein sync --force\`.`,
  };
}
