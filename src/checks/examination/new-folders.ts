import { RULES_FILE } from '../../guard/rules-file.js';
import { agentNames } from '../../harnesses/registry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { remembered, rememberedFor } from '../../lib/collections/remembered.js';
import type { CheckId } from '../../model/check-ids.js';
import { compile } from '../../plan/compile/compile.js';
import { foldersAbove } from '../../plan/file-job.js';
import type { Project } from '../../plan/project/model.js';
import { compareFile } from '../../plan/whole-file.js';
import type { UnlocatedFinding } from './findings.js';

const FOLLOW_FROM_NEW: CheckId[] = ['rule-missing', 'server-missing', 'file-drifted'];

/** Gives the new one of the policy's `folders` that explains a file's drift: `sync` never wrote there. */
export const newFolderFinder = rememberedFor((project: Project) => {
  const { policy, lock } = project;
  const folders = new Set(lock.files.size > 0 ? policy.folders : []);
  const folderOf = (file: string): string | undefined =>
    folders.size === 0 ? undefined : foldersAbove(file).findLast((path) => folders.has(path));
  const synced = new Set(folders.size > 0 ? [...lock.files.keys()].map(folderOf) : []);
  const fresh = [...folders].filter((folder) => !synced.has(folder));
  const explainsRules = remembered(
    () => fresh.length > 0 && hasRulesWithout(project, new Set(fresh)),
  );

  return (file: string): string | undefined => {
    if (file === RULES_FILE) return explainsRules(file) ? fresh[0] : undefined;
    const folder = folderOf(file);
    return synced.has(folder) ? undefined : folder;
  };
});

/** The guard's rules name each folder. Whether they are as they should be but for these. */
function hasRulesWithout(
  { workspace, policy, lock, setups }: Project,
  fresh: Set<string>,
): boolean {
  const earlier = { ...policy, folders: policy.folders.filter((folder) => !fresh.has(folder)) };
  const { entries } = compile({
    workspace,
    policy: earlier,
    lock,
    setups,
    force: true,
    toRoot: '',
  });
  const entry = entries.find((wanted) => wanted.entry.file === RULES_FILE)?.entry;
  const read = workspace.bytes(RULES_FILE);
  return entry?.shape === 'file' && read.status === 'read' && compareFile(entry, read) !== 'edited';
}

/** All that a new folder lacks is one finding. */
export function withNewFoldersAsOne(
  project: Project,
  drafts: UnlocatedFinding[],
): UnlocatedFinding[] {
  if (project.policy.folders.length === 0) return drafts;
  const newFolderOf = newFolderFinder(project);
  const byFolder = groupBy(drafts, ({ check, at, repairCommand }) =>
    FOLLOW_FROM_NEW.includes(check) && repairCommand === 'checkrein sync'
      ? newFolderOf(at.file)
      : undefined,
  );

  return [...byFolder].flatMap(([folder, lacks]): UnlocatedFinding[] => {
    if (folder === undefined) return lacks;
    const agents = [...new Set(lacks.flatMap(({ harness }) => harness ?? []))];
    const names = agentNames(agents);
    const loss = names && ` Sessions of ${names} that start there go without it.`;
    return [
      {
        check: 'file-drifted',
        field: 'folders',
        at: { file: project.policy.file, path: ['folders'] },
        message: `\`${folder}\` is new under \`folders\`, and does not have the policy yet.${loss}`,
        repair: 'Run `checkrein sync`.',
        repairCommand: 'checkrein sync',
      },
    ];
  });
}
