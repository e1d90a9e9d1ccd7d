import type { Raised } from '../project/findings.js';
import type { Generator, Project } from '../project/model.js';

const ADOPT = '`checkrein init` and let checkrein write the files';

/** Findings as they apply to a team that keeps its own generator: no repair of theirs is a `sync`. */
export function forGenerator(
  { policy }: Project,
  { regenerate }: Generator,
  drafts: Raised[],
): Raised[] {
  return drafts.flatMap((draft): Raised[] => {
    // The tool's spelling has its effect, and a source of rules alone says nothing about servers.
    if (draft.check === 'update-available') return [];
    if (draft.check === 'server-undeclared' && policy.servers.length === 0) return [];
    if (!draft.repair.includes('checkrein sync') && !draft.repair.includes('guard = true'))
      return [draft];

    const canRegenerate = /^(?:rule|server)-(?:missing|stale|diverged)$|^file-drifted$/.test(
      draft.check,
    );
    const repair = canRegenerate
      ? `Run ${regenerate}. Or run ${ADOPT}.`
      : `To close this gap, run ${ADOPT}.`;
    return [{ ...draft, repair, repairCommand: undefined }];
  });
}
