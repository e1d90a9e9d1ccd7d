import type { Place } from '../files/documents/model.js';
import { placeKey } from '../files/documents/place.js';
import type { Provision } from '../harnesses/entry.js';
import { groupBy } from '../lib/collections/group-by.js';
import { once, rememberedFor } from '../lib/collections/remembered.js';
import type { Compiled, Provisions, WantedEntry } from './compile/model.js';

/** What the files achieve as they stand, whoever wrote them and however they are spelt. */
export interface Effects {
  /** Whether an entry has meanings, and each is provided: at some place that `counts`, if given. */
  isHeld(wanted: WantedEntry, counts?: (at: Place) => boolean): boolean;
  /** Whether something is achieved at this place, and all of it is still wanted. */
  isAllWanted(at: Place): boolean;
}

export function meaningsOf({ entry }: WantedEntry): string[] | undefined {
  return entry.shape === 'file' ? undefined : entry.meanings;
}

export function effectsOf(compiled: Compiled): Effects {
  const byFolder = groupBy(compiled.provisions, ({ folder }) => folder);
  const byMeaning = rememberedFor(({ provisions }: Provisions) =>
    groupBy(provisions, ({ meaning }) => meaning),
  );
  const providedFor = ({ harness, folder }: WantedEntry): Map<string, Provision[]> | undefined => {
    const own = byFolder.get(folder)?.findLast((one) => one.harness === harness);
    return own && byMeaning(own);
  };

  const wantedPlaces = once(() => {
    const used = new Set(
      compiled.entries.flatMap((wanted) =>
        (meaningsOf(wanted) ?? []).flatMap((meaning) => providedFor(wanted)?.get(meaning) ?? []),
      ),
    );
    const byPlace = groupBy(
      compiled.provisions.flatMap(({ provisions }) => provisions),
      ({ at }) => placeKey(at),
    );
    const wanted = [...byPlace].filter(([, provisions]) =>
      provisions.every((one) => used.has(one)),
    );
    return new Set(wanted.map(([place]) => place));
  });

  return {
    isHeld(wanted, counts) {
      const provided = providedFor(wanted);
      const isProvided = (meaning: string): boolean | undefined =>
        counts ? provided?.get(meaning)?.some(({ at }) => counts(at)) : provided?.has(meaning);
      return meaningsOf(wanted)?.every(isProvided) ?? false;
    },
    isAllWanted: (at) => wantedPlaces().has(placeKey(at)),
  };
}
