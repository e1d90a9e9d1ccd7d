import type { Grant } from '../../harnesses/common/access/model.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { someOf } from '../../lib/text/wording.js';
import { vacated, type Shift } from './shift.js';
import { versionRisk } from './versions.js';

/** Tools that only look, by the names that the agents give them. */
const LOOKS_ONLY =
  /^(?:read|grep|glob|ls|search|view|todo\w*|read_(?:many_)?files?|grep_search|list_directory|(?:get|list|search|read)_\w+)$/i;

export function grantShifts(before: Grant[], after: Grant[]): Shift[] {
  const earlier = new Map(before.map((grant) => [grant.key, grant]));
  const later = new Map(after.map((grant) => [grant.key, grant]));
  const keys = new Set([...earlier.keys(), ...later.keys()]);
  return [...keys].flatMap((key) => shiftOf(earlier.get(key), later.get(key)) ?? []);
}

function shiftOf(was: Grant | undefined, is: Grant | undefined): Shift | undefined {
  const at = is?.at ?? (was && vacated(was.at));
  if (!at) return undefined;
  const values = { before: was?.shown ?? null, after: is?.shown ?? null, at };
  const [then, now] = [was?.level ?? 0, is?.level ?? 0];

  if (now !== then) {
    // A grant speaks for itself, and otherwise the stricter of two limits does.
    const [higher, lower] = now > then ? [is, was] : [was, is];
    const telling = higher && higher.level > 0 ? higher : lower;
    const direction = now > then ? 'widened' : 'narrowed';
    return telling && { direction, risk: telling.risk, may: telling.may, ...values, lost: was?.at };
  }
  if (!was || !is || now === 0) return undefined;
  if (was.only && is.only) return listShift(was.only, is.only, values);
  if (was.identity !== is.identity) {
    return { direction: 'widened', risk: is.risk, may: is.may, ...values };
  }
  const moved = versionRisk(was.version ?? '', is.version ?? '');
  return moved && { ...moved, may: is.may, ...values };
}

function listShift(
  before: string[],
  after: string[],
  values: Pick<Shift, 'before' | 'after' | 'at'>,
): Shift | undefined {
  const [added, dropped] = [beyond(before, after), beyond(after, before)];
  if (added.length > 0) {
    const risk = added.every((item) => LOOKS_ONLY.test(item)) ? 'low' : 'medium';
    return { direction: 'widened', risk, may: `use ${someOf(added)}`, ...values };
  }
  if (dropped.length === 0) return undefined;
  return { direction: 'narrowed', risk: 'low', may: `use ${someOf(dropped)}`, ...values };
}

/** The items of `others` that `list` does not take in. `Bash` takes in `Bash(git *)`. */
function beyond(list: string[], others: string[]): string[] {
  const names = new Set(list);
  const patterns = list.filter((item) => item.includes('*'));
  return others.filter(
    (item) =>
      !names.has(item) &&
      !names.has(item.replace(/\(.*/s, '')) &&
      !patterns.some((pattern) => matchesWildcard(pattern, item)),
  );
}
