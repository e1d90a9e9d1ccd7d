import type { Place } from '../../files/documents/model.js';
import { maskerFor } from '../../files/secrets/mask.js';
import { textsIn, type Workspace } from '../../files/workspace/workspace.js';
import { agentNames } from '../../harnesses/registry.js';
import { groupsOf } from '../../lib/collections/group-by.js';
import { worstFirst, type AccessChange } from '../../model/access.js';
import { HARNESS_IDS, type HarnessId } from '../../model/harness-ids.js';
import { locate } from '../examination/findings.js';
import { scrubbed, scrubbedValue } from './scrub.js';
import type { Shift } from './shift.js';

/** A shift, with the agents that it reaches. */
export interface Reached extends Shift {
  harnesses: HarnessId[];
  /** A whole sentence, in place of one that is made from `may`. */
  sentence?: string;
}

export interface Row extends AccessChange {
  at: Place;
  server?: string;
  isStated: boolean;
}

/** One row for each thing that changed, however many agents it reaches, worst first. */
export function toRows(
  shifts: Reached[],
  workspaces: [Workspace, ...Workspace[]],
  tense: string,
): Row[] {
  if (shifts.length === 0) return [];
  const [workspace] = workspaces;
  const files = shifts.map(({ at }) => at.file);
  const mask = maskerFor(workspaces.flatMap((one) => textsIn(one, files)));
  const groups = groupsOf(shifts.toSorted(worstFirst), ({ direction, may, sentence, isStated }) => [
    direction,
    sentence ?? may,
    isStated === true,
  ]);
  return groups.map((group) => {
    const [{ direction, risk, may, sentence, note, before, after, at, server, isStated = false }] =
      group;
    const harnesses = HARNESS_IDS.filter((id) => group.some((one) => one.harnesses.includes(id)));
    const who = agentNames(harnesses) || 'An agent';
    const verb = direction === 'widened' ? tense : 'may no longer';
    const message = [sentence ?? `${who} ${verb} ${may}.`, note].filter(Boolean).join(' ');
    const { file, line } = locate(workspace, at);
    return {
      direction,
      risk,
      harnesses,
      file,
      line,
      message: scrubbed(message, mask),
      before: before && scrubbedValue(before, mask),
      after: after && scrubbedValue(after, mask),
      at,
      server,
      isStated,
    };
  });
}

export function publicRow({
  direction,
  risk,
  harnesses,
  file,
  line,
  message,
  before,
  after,
}: Row): AccessChange {
  return { direction, risk, harnesses, file, line, message, before, after };
}
