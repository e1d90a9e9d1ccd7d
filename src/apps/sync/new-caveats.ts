import { nameKey } from '../../plan/lock/name-key.js';
import type { Coverage } from '../../model/report.js';
import type { Project } from '../../plan/project/model.js';
import { remarksOf, type Remark } from '../../reports/caveats.js';
import { heldByGuard } from '../../plan/compile/held-by-guard.js';
import type { Lock } from '../../plan/lock/model.js';
import { groupBy } from '../../lib/collections/group-by.js';

/** What gets past the rules after a sync, and did not get past those that were written before. */
export function newCaveats(
  wasWritten: (cell: Coverage) => boolean,
  coverage: Coverage[],
): Remark[] {
  const keyOf = ({ harness, sentence }: Remark): string => `${harness} ${sentence}`;
  const known = new Set(remarksOf(coverage.filter(wasWritten)).map(keyOf));
  return remarksOf(coverage).filter((remark) => !known.has(keyOf(remark)));
}

/** Whether an earlier sync wrote a rule, and so told its caveats, though it may be broken by now. */
export function writtenTest(project: Project): (cell: Coverage) => boolean {
  const missing = project.plan.drift.filter(({ state }) => state === 'missing');
  const absent = new Set(
    missing.map(({ harness, kind, name }) => `${harness} ${kind} ${nameKey(name)}`),
  );
  const guarded = heldByGuard(project);

  return ({ harness, rule, by }) =>
    !absent.has(`${harness} rule ${nameKey(rule)}`) &&
    (by === 'native' || (guarded.has(rule) && !absent.has(`${harness} guard guard`)));
}

/** The standing notes that an earlier sync gave, since this one leaves what they are about as it was. */
export function notesSaidBefore({ compiled, lock, plan }: Project): string[] {
  if (compiled.standingNotes.length === 0) return [];
  const [before, after] = [recordedIn(lock), recordedIn(plan.lock())];
  // A server can be taken from one agent with no change to a file that it shares with another.
  const changed = new Set([
    ...plan.drift.map(({ kind, name }) => `${kind} ${name}`),
    ...[...after].flatMap(([thing, agents]) => (before.get(thing) === agents ? [] : thing)),
  ]);
  return compiled.standingNotes
    .filter(({ kind, names }) => !names.some((name) => changed.has(`${kind} ${name}`)))
    .map(({ text }) => text);
}

/** For each server and hook, the agents that it was written for. */
function recordedIn({ files }: Lock): Map<string, string> {
  const owners = [...files.values()]
    .flatMap(({ servers, entries, whole }) => [...servers, ...entries, ...(whole ? [whole] : [])])
    .flatMap((record) => record.owners.filter(({ kind }) => kind !== 'rule'));
  return new Map(
    [...groupBy(owners, ({ kind, name }) => `${kind} ${name}`)].map(([thing, same]) => [
      thing,
      [...new Set(same.flatMap(({ harness }) => harness ?? []))].sort().join(),
    ]),
  );
}
