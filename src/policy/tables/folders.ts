import { posix } from 'node:path';
import { SKILL_FILE, type SkillSource } from '../../model/skill.js';
import { isGlob } from '../../files/workspace/glob.js';

import { findPaths, type Confinement } from '../paths.js';
import { itemSpots, placeOf, refuse, type Objection, type SourceSpot } from '../forms/spot.js';

/** The folders that a `folders` list names, other than the project's own. */
export function readFolders(list: SourceSpot, reach: Confinement): string[] {
  const { workspace } = reach;
  const folders = itemSpots(list).flatMap((spot) =>
    foldersAt(spot, reach, (path) => workspace.kind(path) === 'folder', {
      message: 'The project has no such folder.',
      repair: 'Correct the path, or remove it from `folders`.',
    }),
  );

  // Two names for one folder would have its files written twice.
  const real = new Set(folders.flatMap((folder) => workspace.realPath(folder) ?? []));
  return [...real].filter((folder) => folder !== '');
}

/** The skills that a `skills` list names. */
export function readSkills(list: SourceSpot, reach: Confinement): SkillSource[] {
  const holdsSkill = (path: string): boolean =>
    path !== '.' && reach.workspace.kind(`${path}/${SKILL_FILE}`) === 'file';

  const spots = itemSpots(list);
  const matched = spots.length === 1 ? 'alone' : 'among others';
  return spots.flatMap((spot) =>
    foldersAt(spot, reach, holdsSkill, {
      message: 'This is not a folder of the project that holds a `SKILL.md`.',
      repair: 'Name the folder of one skill, or several with a pattern like `.agents/skills/*`.',
    }).map((folder) => ({
      name: posix.basename(folder),
      folder,
      origin: placeOf(spot),
      matched: typeof spot.value === 'string' && isGlob(spot.value) ? matched : undefined,
    })),
  );
}

/** A pattern picks the folders that fit, and may find none. A plain path must fit. */
function foldersAt(
  spot: SourceSpot,
  reach: Confinement,
  fits: (path: string) => boolean,
  misfit: Objection,
): string[] {
  const pattern = spot.value;
  if (typeof pattern !== 'string') return [];

  const paths = findPaths(spot, pattern, posix.dirname(spot.file), reach) ?? [];
  const fitting = paths.filter(fits);
  if (!isGlob(pattern) && fitting.length < paths.length) refuse(spot, misfit);
  return fitting;
}
