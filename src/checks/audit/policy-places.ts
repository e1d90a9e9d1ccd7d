import { groupBy } from '../../lib/collections/group-by.js';
import type { Purpose, Setup } from '../../plan/compile/model.js';
import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import { canonical, valueAt } from '../../files/documents/value.js';
import type { Project } from '../../plan/project/model.js';

/** Prepares to tell which rules of the policy a native rule stands for, if any. */
export function policyRulesAt(
  project: Project,
  { harness, files }: Setup,
): (at: Place) => Purpose[] {
  const wanted = project.compiled.entries.flatMap(({ entry, purpose, harness: id }) => {
    if (id !== harness.id || purpose.kind !== 'rule' || entry.shape === 'file' || entry.auxiliary)
      return [];
    const key = placeKey(entry) + (entry.shape === 'item' ? canonical(entry.value) : '');
    return [key, ...(entry.meanings ?? [])].map((name) => ({ name, purpose }));
  });
  if (wanted.length === 0) return () => [];

  const byName = groupBy(wanted, ({ name }) => name);
  const provided = groupBy(harness.rules.provisions(files), ({ at }) => placeKey(at));

  return (at) => {
    const { file, path = [] } = at;
    const asItem =
      placeKey({ file, path: path.slice(0, -1) }) + canonical(valueAt(files.value(file), path));
    const meanings = provided.get(placeKey(at))?.map(({ meaning }) => meaning) ?? [];
    const found = [placeKey(at), asItem, ...meanings].flatMap((name) => byName.get(name) ?? []);
    return [...new Map(found.map(({ purpose }) => [purpose.name, purpose])).values()];
  };
}
