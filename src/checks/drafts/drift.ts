import { nameKey } from '../../plan/lock/name-key.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { Drift } from '../../plan/model.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';

export function driftOf(
  { plan }: Project,
  kinds: Drift['kind'][],
  states: Drift['state'][],
): Drift[] {
  return plan.drift.filter(({ kind, state }) => kinds.includes(kind) && states.includes(state));
}

/** A rule can take several entries in one harness, and is still one finding. */
export function byOwner(drift: Drift[]): [Drift, ...Drift[]][] {
  const groups = groupBy(
    drift,
    ({ kind, name, harness, adopted }) => `${harness} ${kind} ${adopted === true} ${nameKey(name)}`,
  );
  return [...groups.values()];
}

export function harnessName({ harness }: Pick<Drift, 'harness'>): string {
  return harness ? HARNESS[harness].name : 'The project';
}

/** A draft at the drifted entry, which `sync` repairs. */
export function driftDraft(drift: Drift, message: string): Draft {
  const { kind, name, harness, at, source, field, moved, adopted, needsForce } = drift;
  const repairCommand = adopted || needsForce ? 'checkrein sync --force' : 'checkrein sync';
  const about = kind === 'rule' || kind === 'server' || kind === 'hook' ? { [kind]: name } : {};
  return {
    ...about,
    harness,
    field,
    moved,
    at,
    source,
    message,
    repair: `Run \`${repairCommand}\`.`,
    repairCommand,
  };
}

/** For something that has left the policy and is still in the files. */
export function staleDraft(drift: Drift, subject: string): Draft {
  const draft = driftDraft(
    drift,
    `${harnessName(drift)} still has ${subject}, which the policy no longer gives it.`,
  );
  if (drift.adopted) {
    const repair =
      'It was there before checkrein, so a plain `sync` leaves it. Run `checkrein sync --force` to remove it, or put it back in the policy.';
    return { ...draft, severity: 'warning', repair };
  }
  if (!drift.needsForce) return draft;
  return {
    ...draft,
    repair: 'It was edited by hand. Run `checkrein sync --force` to remove it all the same.',
  };
}
