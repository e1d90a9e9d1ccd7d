import type { Place, Problem } from '../../files/documents/model.js';
import { subfolderWorkspace } from '../../files/workspace/subfolder.js';
import { HARNESS } from '../../harnesses/registry.js';
import { prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { anchoredIn } from '../../model/meaning/anchoring.js';
import type { Policy } from '../../model/policy.js';
import { compile, joinCompiled } from '../compile/compile.js';
import type { Compiled, CompileInput, Gap } from '../compile/model.js';
import { MAX_RECORDS, type Lock } from '../lock/model.js';
import type { Folder } from './model.js';
import { lazySetups } from './setups.js';

/** More than a lock can record. The root's entries show it, before the work in the folders begins. */
export function excessInFolders({ folders, file }: Policy, root: Compiled): Problem | undefined {
  const copied = root.entries.filter(
    ({ harness, purpose }) => purpose.kind === 'rule' && harness && !HARNESS[harness].looksUpward,
  );
  if (copied.length * folders.length <= MAX_RECORDS) return undefined;
  return {
    at: { file, path: ['folders'] },
    message: `The rules need ${copied.length} entries in each of ${folders.length} folders, which passes the limit of ${MAX_RECORDS.toLocaleString('en')} in all.`,
    repair: 'List only the folders in which people start an agent, or make the policy smaller.',
  };
}

/** Compiles the policy again in each of its `folders`, for the harnesses that do not look upward. */
export function openFolders(root: CompileInput): Folder[] {
  const harnesses = root.policy.harnesses.filter((id) => !HARNESS[id].looksUpward);
  if (harnesses.length === 0) return [];

  const lockWithin = lockDivider(root.lock);
  return root.policy.folders.map((path) => {
    const workspace = subfolderWorkspace(root.workspace, path);
    const policy: Policy = {
      ...root.policy,
      harnesses,
      rules: root.policy.rules.map((rule) => anchoredIn(path, rule)),
      sources: [],
      folders: [],
      shared: [],
    };
    const setups = lazySetups(workspace, harnesses);
    const toRoot = '../'.repeat(path.split('/').length);
    const compiled = compile({
      ...root,
      workspace,
      policy,
      setups,
      lock: lockWithin(path),
      toRoot,
    });
    return { path, workspace, policy, setups, compiled };
  });
}

/** Prepares to give the part of the lock that lies in a folder. */
function lockDivider(lock: Lock): (folder: string) => Lock {
  const files = once(() => prefixIndex(lock.files, ([file]) => file));
  return (folder) => {
    const inside = files()
      .related(`${folder}/`)
      .filter(([file]) => file.startsWith(`${folder}/`));
    return {
      ...lock,
      files: new Map(inside.map(([file, record]) => [file.slice(folder.length + 1), record])),
    };
  };
}

/** A folder's place, as the project names it. */
export function fromRoot<Located extends Pick<Place, 'file'>>(
  folder: string,
  located: Located,
): Located {
  return { ...located, file: `${folder}/${located.file}` };
}

/** What the root and all its folders ask for, so that one plan and one lock serve them all. */
export function withFolders(root: Compiled, folders: Folder[]): Compiled {
  const keyOf = ({ kind, name, harness }: Gap): string => `${harness} ${kind} ${name}`;
  const known = new Set(root.gaps.map(keyOf));

  const parts = folders.map(({ path: folder, compiled }): Partial<Compiled> => {
    const gaps = compiled.gaps.filter((gap) => !known.has(keyOf(gap)));
    for (const gap of gaps) known.add(keyOf(gap));

    return {
      // What serves no one harness, such as the guard itself, is at the root only.
      entries: compiled.entries
        .filter(({ harness }) => harness !== undefined)
        // Spelt out, because a spread takes three times the memory, and there can be very many.
        .map(({ entry, purpose, harness }) => ({
          entry: fromRoot(folder, entry),
          purpose,
          harness,
          folder,
        })),
      servers: compiled.servers
        .filter(({ harness }) => !HARNESS[harness].servers.looksUpward)
        .map((wanted) => ({ ...wanted, table: fromRoot(folder, wanted.table) })),
      provisions: compiled.provisions.map(({ harness, provisions }) => ({
        harness,
        folder,
        provisions: provisions.map(({ meaning, at }) => ({ meaning, at: fromRoot(folder, at) })),
      })),
      gaps: gaps.map((gap) => ({ ...gap, reason: `In ${folder}: ${gap.reason}` })),
    };
  });
  return joinCompiled(root, parts);
}
