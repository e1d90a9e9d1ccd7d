import { groupBy } from '../lib/collections/group-by.js';
import type { Compiled, WantedEntry } from './compile/model.js';
import type { Place } from '../files/documents/model.js';
import { placeKey } from '../files/documents/place.js';
import type { Provision } from '../harnesses/entry.js';

/** What the files achieve as they stand, whoever wrote them and however they are spelt. */
export interface Effects {
  /** Where each of an entry's meanings is provided. Undefined when one is not, or it has none. */
  holders(wanted: WantedEntry): Place[][] | undefined;
  /** Whether something is achieved at this place, and all of it is still wanted. */
  isAllWanted(at: Place): boolean;
}

export function meaningsOf({ entry }: WantedEntry): string[] | undefined {
  return entry.shape === 'file' ? undefined : entry.meanings;
}

export function effectsOf(compiled: Compiled): Effects {
  const scopeOf = ({ harness, folder = '' }: { harness?: string; folder?: string }): string =>
    `${harness} ${folder}`;
  const scopes = new Map(
    compiled.provisions.map((scope) => [
      scopeOf(scope),
      groupBy(scope.provisions, ({ meaning }) => meaning),
    ]),
  );
  const provisionsFor = (wanted: WantedEntry): Provision[][] | undefined => {
    const provided = scopes.get(scopeOf(wanted));
    return meaningsOf(wanted)?.map((meaning) => provided?.get(meaning) ?? []);
  };

  let wantedPlaces: Set<string> | undefined;
  const findWantedPlaces = (): Set<string> => {
    const used = new Set(compiled.entries.flatMap((wanted) => provisionsFor(wanted)?.flat() ?? []));
    const byPlace = groupBy(
      compiled.provisions.flatMap(({ provisions }) => provisions),
      ({ at }) => placeKey(at),
    );
    const wanted = [...byPlace].filter(([, provisions]) =>
      provisions.every((one) => used.has(one)),
    );
    return new Set(wanted.map(([place]) => place));
  };

  return {
    holders(wanted) {
      const found = provisionsFor(wanted);
      if (!found?.every((provisions) => provisions.length > 0)) return undefined;
      return found.map((provisions) => provisions.map(({ at }) => at));
    },
    isAllWanted: (at) => (wantedPlaces ??= findWantedPlaces()).has(placeKey(at)),
  };
}
