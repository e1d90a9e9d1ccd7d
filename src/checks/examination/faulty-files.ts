import type { Setup } from '../../plan/compile/model.js';
import type { Problem } from '../../files/documents/model.js';
import { fromRoot } from '../../plan/project/folders.js';
import { isRejected, type LoadedFile } from '../../harnesses/config-file.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Folder, Project } from '../../plan/project/model.js';

export type FaultyFile = LoadedFile & { harness: HarnessId };

/** The files that a harness in use would not take in, at the root and in the policy's `folders`. */
export function faultyFiles({ workspace, setups, folders }: Project): FaultyFile[] {
  return [...faultyIn(setups), ...folders.flatMap((folder) => faultyInFolder(workspace, folder))];
}

function faultyInFolder(root: Workspace, folder: Folder): FaultyFile[] {
  const moved = (problem: Problem): Problem => ({
    ...problem,
    at: fromRoot(folder.path, problem.at),
  });

  return faultyIn(folder.setups).flatMap((file): FaultyFile[] => {
    const path = `${folder.path}/${file.path}`;
    const target = folder.workspace.realPath(file.path) === undefined && root.realPath(path);
    if (!target) {
      const [syntax, content] = [file.syntaxProblems.map(moved), file.contentProblems.map(moved)];
      return [{ ...file, path, syntaxProblems: syntax, contentProblems: content }];
    }

    // A link to a file elsewhere in the project is a fault only when the folder needs its own.
    if (!folder.compiled.entries.some(({ entry }) => entry.file === file.path)) return [];
    const problem = {
      at: { file: path },
      message: `${path} leads to ${target}, and one file cannot hold the paths of two folders.`,
      repair: `Delete the link, and \`checkrein sync\` writes a file there. Or take ${folder.path} out of \`folders\`.`,
    };
    return [{ ...file, path, syntaxProblems: [problem] }];
  });
}

function faultyIn(setups: Setup[]): FaultyFile[] {
  return setups
    .filter(({ active }) => active)
    .flatMap(({ harness, files }) =>
      files.all
        .filter((file) => !file.shadowed && isRejected(file))
        .map((file) => ({ ...file, harness: harness.id })),
    );
}
