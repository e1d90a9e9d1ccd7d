import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { SharedPin } from '../../model/policy.js';
import { copyFolder } from '../../policy/includes/shared-source.js';
import { isInside } from '../../policy/paths.js';
import type { CompileInput } from '../compile/model.js';
import type { Plan } from '../model.js';

/** The plan, also taking away the pin and the copy of each shared policy that has left the source. */
export function withoutLeftovers({ workspace, policy, lock }: CompileInput, plan: Plan): Plan {
  const included = new Set(policy.shared.map(({ folder }) => folder));
  const isIncluded = (pin: SharedPin): boolean => included.has(copyFolder(pin));
  const left = lock.shared.filter((pin) => !isIncluded(pin));

  return {
    ...plan,
    changes: [...plan.changes, ...copyDeletions(workspace, left)],
    lock: () => ({ ...plan.lock(), shared: lock.shared.filter(isIncluded) }),
  };
}

/** Anyone can edit the lock, so a pin reaches only plain files in the folder of its own copy. */
export function copyDeletions(workspace: Workspace, pins: SharedPin[]): FileChange[] {
  const files = pins.flatMap((pin) => {
    const folder = copyFolder(pin);
    return Object.keys(pin.files).filter((file) => isInside(file, folder));
  });

  return [...new Set(files)].flatMap((file) => {
    const read = workspace.bytes(file);
    if (read.status !== 'read' || workspace.realPath(file) !== file) return [];
    return [{ file, before: read.content, executable: read.executable }];
  });
}
