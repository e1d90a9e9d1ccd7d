import { changesWithLock } from '../../../plan/lock/changes.js';
import { GAP_CHECKS } from '../../../checks/examination/acceptance.js';
import { toFindings } from '../../../checks/examination/findings.js';
import { openProject } from '../../../plan/project/open.js';
import { handEdits, refusals } from '../../../checks/examination/refusals.js';
import { planUpdate } from '../../update/update.js';
import type { FileChange } from '../../../files/workspace/tree.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import type { Proposer, Withheld } from '../proposal/model.js';
import { refused, vetted } from '../proposal/planned.js';
import type { Run } from '../run.js';
import { describeUpdate, type SyncedUpdate } from './description.js';

/** The pull request that brings in what has changed in the shared policies. */
export function updateProposer(run: Run): Proposer<SyncedUpdate> {
  return {
    name: 'update pull request',
    title: 'Update the shared policy for coding agents',
    branchSuffix: '-update',
    obsolete: 'The shared policies are up to date, so checkrein closed this pull request.',
    plan: (workspace) => planSyncedUpdate(run, workspace),
    describe: describeUpdate,
  };
}

function planSyncedUpdate(run: Run, workspace: Workspace): SyncedUpdate | Withheld | undefined {
  const update = planUpdate(workspace, run.origins);
  const [failure] = update.failures;
  // An origin that cannot be read is not one that is unchanged, so nothing may be closed over it.
  if (!update.available) return failure && { withheld: failure.message };

  // A new rule that some harness cannot enforce must still reach the others. The gap is not
  // accepted, so the check on the pull request fails until a person has decided.
  const project = openProject(update.after);
  const gaps: readonly string[] = Object.values(GAP_CHECKS);
  const refusal = refused(
    project,
    refusals(project).filter(({ check }) => !gaps.includes(check)),
  );
  if (refusal) return refusal;

  const changes = combined(update.changes, changesWithLock(update.after, project.plan));
  const planned = vetted(run, workspace, changes);
  if ('withheld' in planned) return planned;
  const discarded = toFindings(project, handEdits(project));
  return { ...planned, update, discarded, prefix: workspace.prefix };
}

/** One change for each file: both steps write the lock. */
function combined(first: FileChange[], second: FileChange[]): FileChange[] {
  const changes = new Map(first.map((change) => [change.file, change]));
  for (const change of second) {
    const { before } = changes.get(change.file) ?? change;
    changes.set(change.file, { ...change, before });
  }
  return [...changes.values()];
}
