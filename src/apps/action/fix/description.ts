import { code, fenced } from '../../../lib/output/markdown-text.js';
import type { Finding } from '../../../model/report.js';
import { place, sentence } from '../../../reports/summary/finding-items.js';
import { fitted } from '../../../reports/summary/section.js';
import { adoptionSections, type Adoption } from '../adoption/description.js';
import { MAX_BODY_BYTES } from '../limits.js';
import type { Planned } from '../proposal/model.js';
import { isSecret } from '../proposal/planned.js';
import { changedFiles, HOW_IT_BEHAVES, stillToDo } from '../proposal/sections.js';
import type { KeepingEdit } from './hand-edits.js';

export interface Fix extends Planned {
  /** What `check` finds before it. */
  findings: Finding[];
  keeps: KeepingEdit[];
}

const LEAD =
  "The coding agents' files have drifted from the policy. This is what `checkrein sync --force` writes to bring them back.";

export function describeFix(fixes: Fix[], adoptions: Adoption[], fileUrl: string): string {
  const parts = [...fixes, ...adoptions];
  const remaining = parts.flatMap((part) => part.remaining);
  const unrepaired = new Set(remaining.map(identityOf));
  const gone = fixes
    .flatMap((fix) => fix.findings)
    .filter((one) => !unrepaired.has(identityOf(one)));

  // Deleting a secret does not take it out of the history, so it must still be rotated.
  const exposed = gone.filter(isSecret);
  const drift = gone.filter((finding) => !isSecret(finding));

  return fitted(
    LEAD,
    [
      {
        title: 'What drifted',
        items: drift.map((finding) => `- ${place(finding, fileUrl)}: ${sentence(finding.message)}`),
        noun: 'finding',
      },
      {
        title: 'To keep a hand edit instead',
        items: fixes.flatMap(({ keeps }) => keeps).map(keepingItem),
        noun: 'edit',
      },
      ...adoptionSections(adoptions),
      stillToDo([...exposed, ...remaining]),
      changedFiles(parts),
      HOW_IT_BEHAVES,
    ],
    MAX_BODY_BYTES,
  );
}

/** Without its line, which the fix moves. */
function identityOf({ check, harness, file, message }: Finding): string {
  return JSON.stringify([check, harness, file, message]);
}

function keepingItem({ server, edited, source, toml, risks }: KeepingEdit): string {
  const caution = `Check who made this edit first. Keeping it lets every agent ${risks.join(', and ')}.`;
  const warning = risks.length > 0 ? `⚠️ ${sentence(caution)}\n\n` : '';
  const advice =
    `Merging this discards the edit to ${code(server)} in ${code(edited)}. To give it to every ` +
    `agent instead, declare the server like this in ${code(source)}, and run \`checkrein sync\`:`;
  return `${warning}${advice}\n\n${fenced(toml, 'toml')}\n`;
}
