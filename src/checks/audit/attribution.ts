import { groupBy } from '../../lib/collections/group-by.js';
import { once } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import { canonical, valueAt } from '../../files/documents/value.js';
import { nativeRules, provisionsOf } from '../../harnesses/common/rules/reading.js';
import type { ItemEntry, KeyEntry } from '../../harnesses/entry.js';
import type { Purpose, Setup, WantedEntry } from '../../plan/compile/model.js';
import type { Project } from '../../plan/project/model.js';

/** Ties one harness's rules, however they are spelt, to those of the policy. */
export interface Attribution {
  /** A quick test for the `at` of a parsed rule. It passes over rules that have no meanings. */
  isCompiled: (at: Place) => boolean;
  /** The rules of the policy that the native rule at a place stands for, if any. */
  policyRulesAt: (at: Place) => Purpose[];
}

export function attribution({ compiled }: Project, setup: Setup): Attribution {
  const wanted = compiled.entries.filter(
    (one): one is WantedEntry & { entry: ItemEntry | KeyEntry } =>
      one.harness === setup.harness.id &&
      one.purpose.kind === 'rule' &&
      one.entry.shape !== 'file' &&
      !one.entry.auxiliary,
  );
  if (wanted.length === 0) return { isCompiled: () => false, policyRulesAt: () => [] };

  const provisions = provisionsOf(nativeRules(setup));
  const compiledPlaces = once(() => {
    const meanings = new Set<string>();
    wanted.forEach(({ entry }) => entry.meanings?.forEach((meaning) => meanings.add(meaning)));
    return new Set(provisions.filter(({ meaning }) => meanings.has(meaning)).map(({ at }) => at));
  });

  const provided = once(() => groupBy(provisions, ({ at }) => placeKey(at)));
  const byName = once(() => {
    const named = wanted.flatMap(({ entry, purpose }) => {
      const key = placeKey(entry) + (entry.shape === 'item' ? canonical(entry.value) : '');
      return [key, ...(entry.meanings ?? [])].map((name) => ({ name, purpose }));
    });
    return groupBy(named, ({ name }) => name);
  });

  return {
    isCompiled: (at) => compiledPlaces().has(at),
    policyRulesAt(at) {
      const { file, path = [] } = at;
      const item = valueAt(setup.files.value(file), path);
      const asItem = placeKey({ file, path: path.slice(0, -1) }) + canonical(item);
      const meanings =
        provided()
          .get(placeKey(at))
          ?.map(({ meaning }) => meaning) ?? [];
      const found = [placeKey(at), asItem, ...meanings].flatMap((name) => byName().get(name) ?? []);
      return found.map(({ purpose }) => purpose);
    },
  };
}
