import type { Problem } from '../documents/model.js';
import { fromRoot } from '../folders/open.js';
import type { LoadedFile } from '../harnesses/config-file.js';
import type { HarnessId } from '../harnesses/ids.js';
import type { Project, Setup } from './model.js';

export type FaultyFile = LoadedFile & { harness: HarnessId };

/** The files that a harness in use would not take in, at the root and in the policy's `folders`. */
export function faultyFiles({ setups, folders }: Project): FaultyFile[] {
  const inFolders = folders.flatMap((folder) => {
    const moved = (problem: Problem): Problem => ({
      ...problem,
      at: fromRoot(folder.path, problem.at),
    });
    return faultyIn(folder.setups).map((file) => ({
      ...file,
      path: `${folder.path}/${file.path}`,
      syntaxProblems: file.syntaxProblems.map(moved),
      contentProblems: file.contentProblems.map(moved),
    }));
  });
  return [...faultyIn(setups), ...inFolders];
}

function faultyIn(setups: Setup[]): FaultyFile[] {
  return setups
    .filter(({ active }) => active)
    .flatMap(({ harness, files }) =>
      files.all
        .filter(
          (file) => !file.shadowed && file.syntaxProblems.length + file.contentProblems.length > 0,
        )
        .map((file) => ({ ...file, harness: harness.id })),
    );
}
