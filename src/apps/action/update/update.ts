import { changesWithLock } from '../../../plan/lock/changes.js';
import { toFindings } from '../../../checks/examination/findings.js';
import { openProject } from '../../../plan/project/open.js';
import { handEdits } from '../../../checks/examination/refusals.js';
import { names, type Requirement } from '../../../checks/shared-policies/requirement.js';
import { inSequence, withChanges } from '../../../files/workspace/overlay.js';
import { loadSource } from '../../../plan/project/source.js';
import { withRef } from '../../../policy/edit.js';
import { textEdit } from '../../sync/text-edit.js';
import { planUpdate } from '../../update/update.js';
import type { FileChange } from '../../../files/workspace/tree.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import type { Proposer, Withheld } from '../proposal/model.js';
import { refusalsBesidesGaps, refused, vetted } from '../proposal/planned.js';
import type { Run } from '../run.js';
import { describeUpdate, type SyncedUpdate } from './description.js';

/** The pull request that brings in what has changed in the shared policies. */
export function updateProposer(run: Run): Proposer<SyncedUpdate> {
  return {
    name: 'update pull request',
    title: () => 'Update the shared policy for coding agents',
    branchSuffix: '-update',
    obsolete: 'The shared policies are up to date, so checkrein closed this pull request.',
    plan: (workspace) => planSyncedUpdate(run, workspace),
    describe: (parts) => describeUpdate(parts, run.context),
  };
}

function planSyncedUpdate(run: Run, workspace: Workspace): SyncedUpdate | Withheld | undefined {
  const edits = followingRequired(workspace, run.inputs.required);
  const update = planUpdate(workspace, run.origins, edits);
  const [failure] = update.failures;
  // An origin that cannot be read is not one that is unchanged, so nothing may be closed over it.
  if (!update.available) return failure && { withheld: failure.message };

  // A new rule that some harness cannot enforce must still reach the others. The gap is not
  // accepted, so the check on the pull request fails until a person has decided.
  const project = openProject(update.after, { force: false });
  const refusal = refused(project, refusalsBesidesGaps(project));
  if (refusal) return refusal;

  const changes = inSequence(update.changes, changesWithLock(update.after, project.plan));
  const planned = vetted(run, workspace, changes);
  if ('withheld' in planned) return planned;
  const discarded = toFindings(project, handEdits(project));
  return { ...planned, update, discarded, prefix: workspace.prefix };
}

/** The edits that make each include follow the ref which the workflow now requires. */
function followingRequired(workspace: Workspace, required: Requirement[]): FileChange[] {
  const { shared } = loadSource(workspace).policy;
  return shared.reduce<FileChange[]>((edits, include) => {
    const { ref } = required.find((requirement) => names(requirement, include)) ?? {};
    const index = include.origin.path?.at(-1);
    if (ref === undefined || ref === include.ref || typeof index !== 'number') return edits;
    const edit = (text: string): string => withRef(text, index, ref);
    return inSequence(edits, textEdit(withChanges(workspace, edits), include.origin.file, edit));
  }, []);
}
