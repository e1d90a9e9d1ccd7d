import { posix } from 'node:path';
import { remembered } from '../../lib/collections/remembered.js';
import type { SkillDialect } from '../../harnesses/common/skills.js';
import type { Harness } from '../../harnesses/harness.js';
import { isInside } from '../paths.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { SKILL_FILE, skillFileOf } from '../../model/skill.js';

/** Where one harness finds one skill: the source itself, a link to it, or a copy. */
export interface Placement {
  harness: Harness;
  folder: string;
}

/** A generated skill has no folder of its own. */
type Placeable = { name: string; folder?: string };

/**
 * Places skills in as few copies as will serve these harnesses. `base` is the folder in which they
 * are started: empty for the project's root.
 */
export function skillPlacer(
  workspace: Workspace,
  harnesses: Harness[],
  base = '',
): (skill: Placeable) => Placement[] {
  // Whoever has the least choice goes first, and the others may then share its copy.
  const ordered = harnesses.toSorted((one, other) => choices(one.skills) - choices(other.skills));
  const realOf = (path: string): string => workspace.realPath(path) ?? path;
  const skillsIn = remembered((home) => {
    const folders = workspace.names(home).map((name) => posix.join(home, name));
    return new Map(folders.map((folder) => [realOf(`${folder}/${SKILL_FILE}`), folder]));
  });

  const sourceIn = (home: string, dialect: SkillDialect, source: string): string | undefined => {
    const linked = skillsIn(home).get(source);
    const isSkipped =
      dialect.skipsLinkedFile && linked && `${realOf(linked)}/${SKILL_FILE}` !== source;
    if (linked && !isSkipped) return linked;
    return dialect.nested && isInside(source, realOf(home)) ? posix.dirname(source) : undefined;
  };

  return ({ name, folder }) => {
    const source = folder === undefined ? undefined : realOf(skillFileOf({ folder }));
    const taken = new Set<string>();

    return ordered.map((harness): Placement => {
      const homes = harness.skills.folders.map((home) => posix.join(base, home));
      const [found] = homes.flatMap(
        (home) => (source && sourceIn(home, harness.skills, source)) ?? [],
      );
      if (found) return { harness, folder: found };

      const places = homes.map((home) => `${home}/${name}`);
      const free = places.filter((place) => realOf(`${place}/${SKILL_FILE}`) !== source);
      const copy =
        free.find((place) => taken.has(realOf(place))) ?? free[0] ?? `${homes[0]}/${name}`;
      taken.add(realOf(copy));
      return { harness, folder: copy };
    });
  };
}

/** A harness that needs its own frontmatter can share nobody's copy. */
function choices({ folders, tools }: SkillDialect): number {
  return tools ? 0 : folders.length;
}
