import { earlierCopies } from '../compile/presets.js';
import { foreignSource } from '../foreign/source.js';
import { readLock } from '../lock/read.js';
import { wholeFiles } from '../lock/model.js';
import { loadPolicy } from '../../policy/load.js';
import { LOCK_FILE, emptyPolicy, POLICY_FILE, type SharedPin } from '../../model/policy.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { asSynced } from './as-synced.js';
import type { PolicySource } from './model.js';

/** `shared` stands in for the pins of the lock, as when an update is being planned. */
export function loadSource(
  workspace: Workspace,
  shared?: SharedPin[],
  upgraded = false,
): PolicySource {
  const stored = readLock(workspace);
  const lock = { ...stored.lock, shared: shared ?? stored.lock.shared };

  if (workspace.kind(POLICY_FILE) !== undefined) {
    const copies = upgraded ? undefined : earlierCopies(workspace);
    const { policy: stated, problems } = loadPolicy(
      workspace,
      lock.shared,
      wholeFiles(lock),
      copies,
    );
    const policy = upgraded ? stated : asSynced(stated, lock);
    return { mode: 'policy', policy, lock, problems: [...stored.problems, ...problems] };
  }
  if (workspace.kind(LOCK_FILE) !== undefined) {
    const problem = {
      at: { file: LOCK_FILE },
      message: `There is a ${LOCK_FILE} and no ${POLICY_FILE}.`,
      repair: `Restore ${POLICY_FILE}. To stop using checkrein, run \`checkrein remove\`.`,
    };
    return { mode: 'policy', policy: emptyPolicy([]), lock, problems: [problem] };
  }
  return foreignSource(workspace) ?? { mode: 'audit', policy: emptyPolicy([]), lock, problems: [] };
}
