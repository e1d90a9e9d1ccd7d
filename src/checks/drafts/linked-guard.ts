import { GUARD_FILE } from '../../guard/rules-file.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';

/**
 * The guard finds its rules, and a plugin finds the guard, from where it really is. Behind a link
 * that may be beside other files than those that were checked.
 */
export function linkedGuard({ workspace, compiled, setups }: Project): Draft[] {
  const wanted = new Set(
    compiled.entries
      .filter(({ purpose }) => purpose.kind === 'guard')
      .map(({ entry }) => entry.file),
  );
  const plugins = setups.flatMap(({ harness: { id, guard } }) =>
    guard?.embeds ? [{ file: guard.file, harness: id }] : [],
  );
  const realPath = (file: string): string => workspace.realPath(file) ?? file;
  const depth = (file: string): number => file.split('/').length;

  const displaced = [
    ...(realPath(GUARD_FILE) === GUARD_FILE ? [] : [{ file: GUARD_FILE, harness: undefined }]),
    // A plugin's import is relative, so a link that keeps its depth changes nothing.
    ...plugins.filter(({ file }) => depth(realPath(file)) !== depth(file)),
  ];
  return displaced
    .filter(({ file }) => wanted.has(file))
    .map(({ file, harness }) => ({
      harness,
      at: { file },
      message: `${file} is reached through a link. It runs from ${realPath(file)}, where it does not find this project's rules.`,
      repair: 'Remove the link, and run `checkrein sync`.',
    }));
}
