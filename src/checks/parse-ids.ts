import { Failure } from '../lib/failure.js';
import { shown } from '../lib/text/wording.js';
import { CHECK_IDS, type CheckId } from '../model/check-ids.js';
import { nearestName } from '../model/nearest-name.js';

/** The checks in a list that commas or whitespace separate. `setting` is where the user wrote it. */
export function parseCheckIds(list: string, setting: string): CheckId[] {
  return (list.match(/[^\s,]+/g) ?? []).map((name) => {
    const id = CHECK_IDS.find((known) => known === name);
    if (id) return id;

    const nearest = nearestName(name, CHECK_IDS);
    const advice = nearest
      ? `Did you mean \`${nearest}\`?`
      : `The checks are ${CHECK_IDS.join(', ')}.`;
    throw new Failure(`${shown(name, 'A name')} in ${setting} is not a check. ${advice}`);
  });
}
