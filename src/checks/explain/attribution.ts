import type { Setup } from '../../plan/compile/model.js';
import type { Place } from '../../files/documents/model.js';
import { canonical, valueAt, type Value } from '../../files/documents/value.js';
import type { Ruling } from '../../harnesses/common/prediction/model.js';
import type { Project } from '../../plan/project/model.js';

/** Prepares to tell which rule of the policy a native rule stands for, however it is spelt. */
export function ruleNamer(project: Project, setup: Setup): (ruling: Ruling) => string | undefined {
  const names = ruleNames(project, setup);
  return ({ at }) => {
    if (!at?.path) return undefined;
    const list = { file: at.file, path: at.path.slice(0, -1) };
    const item = valueAt(setup.files.value(at.file), at.path);
    return names.get(keyOf(at)) ?? names.get(keyOf(list, item));
  };
}

/** By the place of a key or of an equivalent rule, and by a list's place with an item's value. */
function ruleNames({ compiled }: Project, { harness, files }: Setup): Map<string, string> {
  const byPlace = new Map<string, string>();
  const byMeaning = new Map<string, string>();

  for (const { entry, purpose, harness: id } of compiled.entries) {
    if (id !== harness.id || purpose.kind !== 'rule' || entry.shape === 'file') continue;
    if (entry.auxiliary) continue;
    byPlace.set(keyOf(entry, entry.shape === 'item' ? entry.value : undefined), purpose.name);
    for (const meaning of entry.meanings ?? []) byMeaning.set(meaning, purpose.name);
  }
  for (const { meaning, at } of harness.rules.provisions(files)) {
    const name = byMeaning.get(meaning);
    if (name !== undefined) byPlace.set(keyOf(at), name);
  }
  return byPlace;
}

function keyOf({ file, path }: Place, item?: Value): string {
  return JSON.stringify([file, path]) + canonical(item);
}
