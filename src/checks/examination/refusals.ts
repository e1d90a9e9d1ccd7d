import type { Drift } from '../../plan/model.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';
import { unreadableDrafts } from '../config-unreadable.js';
import { gapDraft } from '../drafts/gaps.js';
import { driftedCopies } from '../shared-policies/drift.js';
import { newerRelease } from '../update-available.js';
import { GAP_CHECKS, openGaps } from './acceptance.js';
import { runChecks } from './drafts.js';
import { reportedAs, type UnlocatedFinding } from './findings.js';

/** Why `sync --force` would write nothing. There is none when it would go ahead. */
export function refusals(project: Project): UnlocatedFinding[] {
  if (project.problems.length > 0) return runChecks(project, ['policy-invalid']);
  const { workspace, policy, compiled, today } = project;
  const newer = newerRelease(project).map((draft): Draft => ({ ...draft, severity: 'error' }));

  return [
    ...reportedAs('update-available', newer),
    ...reportedAs('config-unreadable', unreadableDrafts(project, 'blocking')),
    ...reportedAs('file-drifted', driftedCopies(workspace, policy)),
    ...driftFindings(project, ({ isSource }) => isSource),
    ...openGaps(compiled.gaps, policy.acceptances, today).map((gap): UnlocatedFinding => ({
      ...gapDraft(gap),
      check: GAP_CHECKS[gap.kind],
    })),
  ];
}

/** The hand edits that a repair would discard. `sync` refuses over them unless it is forced. */
export function handEdits(project: Project): UnlocatedFinding[] {
  return driftFindings(project, ({ needsForce }) => needsForce);
}

function driftFindings(project: Project, isChosen: (drift: Drift) => unknown): UnlocatedFinding[] {
  const drift = project.plan.drift.filter(isChosen);
  if (drift.length === 0) return [];
  const unshared = { ...project.policy, shared: [] };
  const narrowed = { ...project, policy: unshared, plan: { ...project.plan, drift } };
  return runChecks(narrowed, ['server-diverged', 'server-stale', 'file-drifted']);
}
