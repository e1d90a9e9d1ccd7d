import { Failure } from '../../../lib/failure.js';
import { HARNESS_IDS, HARNESS_NAMES, type HarnessId } from '../../../model/harness-ids.js';
import { listedNames, shown } from '../../../lib/text/wording.js';

/** The harness that a word of the command line names. */
export function harnessNamed(name: string): HarnessId {
  const id = HARNESS_NAMES.get(name);
  if (id) return id;
  throw new Failure(
    `There is no agent ${shown(name, 'of that name')}. Choose from ${listedNames(HARNESS_IDS, 'and')}.`,
  );
}
