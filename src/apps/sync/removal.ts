import { nothingCompiled } from '../../plan/compile/compile.js';
import { readLock } from '../../plan/lock/read.js';
import type { Owner } from '../../plan/lock/model.js';
import { planProject } from '../../plan/plan.js';
import { lockChange } from '../../plan/lock/changes.js';
import { LOCK_FILE, emptyPolicy } from '../../model/policy.js';
import type { Finding } from '../../model/report.js';
import { copyDeletions } from '../../plan/project/leftover-copies.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { toFindings } from '../../checks/examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import { handEdits, refusals } from '../../checks/examination/refusals.js';
import { untilUndisturbed, writeChanges } from '../../files/workspace/write.js';
import { premisesOf, workspaceToRewrite } from './recovery.js';

export interface RemovalOptions {
  /** Leave the native rules and the declared servers, which need nothing of checkrein's to work. */
  keepRules: boolean;
  /** Also remove what was edited by hand. */
  force: boolean;
  dryRun?: boolean;
}

export interface Removal {
  status: 'removed' | 'refused' | 'failed';
  changes: FileChange[];
  findings: Finding[];
}

export function removeFrom(
  directory: string,
  options: RemovalOptions,
): Removal & { prefix: string } {
  return untilUndisturbed(() => {
    const workspace = workspaceToRewrite(directory);
    const removal = planRemoval(workspace, options);
    if (!options.dryRun && removal.status === 'removed')
      writeChanges(directory, removal.changes, premisesOf(workspace));
    return { ...removal, prefix: workspace.prefix };
  });
}

/**
 * What it takes to undo all that `sync` wrote. It goes by the lock alone, so it works when the
 * policy is broken or gone. What was there before checkrein stays.
 */
export function planRemoval(workspace: Workspace, { keepRules, force }: RemovalOptions): Removal {
  if (workspace.kind(LOCK_FILE) === undefined)
    return { status: 'removed', changes: [], findings: [] };

  const { lock, problems } = readLock(workspace);
  const compiled = nothingCompiled();
  const isSelfSufficient = ({ kind }: Owner): boolean => kind === 'rule' || kind === 'server';
  const keep = (owners: Owner[]): boolean => keepRules && owners.every(isSelfSufficient);
  const plan = planProject(workspace, compiled, lock, { force: false, keep });

  const project: Project = {
    workspace,
    mode: 'policy',
    policy: emptyPolicy([]),
    problems,
    lock,
    setups: [],
    folders: [],
    compiled,
    plan,
    today: '',
  };
  const reasons = [...refusals(project), ...(force ? [] : handEdits(project))];
  if (reasons.length > 0) {
    const findings = toFindings(project, reasons).map(forRemoval);
    return { status: problems.length > 0 ? 'failed' : 'refused', changes: [], findings };
  }

  return {
    status: 'removed',
    changes: [...plan.changes, ...copyDeletions(workspace, lock.shared), lockChange(workspace)],
    findings: [],
  };
}

function forRemoval(finding: Finding): Finding {
  if (finding.repairCommand !== 'checkrein sync --force') return finding;
  const repairCommand = 'checkrein remove --force';
  return {
    ...finding,
    message: 'checkrein wrote this, and it has been edited by hand since.',
    repair: `Save what you need of it, then run \`${repairCommand}\`.`,
    repairCommand,
  };
}
