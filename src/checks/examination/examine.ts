import type { FileChange } from '../../files/workspace/tree.js';
import { isTooLarge } from '../../files/workspace/workspace.js';
import { CHECK_IDS, type CheckId } from '../../model/check-ids.js';
import { isSerious, type AccessChange } from '../../model/access.js';
import { bySeverity, isWidening } from '../../model/findings.js';
import type { Coverage, Finding, Report } from '../../model/report.js';
import { changesWithLock } from '../../plan/lock/changes.js';
import type { Project } from '../../plan/project/model.js';
import type { Comparison } from '../comparison/compare.js';
import { withOversight, type Oversight } from '../shared-policies/oversight.js';
import { GAP_CHECKS } from './acceptance.js';
import { coverageOf } from './coverage.js';
import { markAccepted, runChecks, withoutConsequences } from './drafts.js';
import { toFindings, type UnlocatedFinding } from './findings.js';
import { graceIn, type Grace } from './grace.js';
import { refusals } from './refusals.js';

export type ExamineOptions = Oversight & {
  /** Warnings and accepted gaps fail too. */
  strict?: boolean;
  /** Checks to raise to errors. */
  failOn?: readonly CheckId[];
  /** What was found by other means, such as a probe. */
  drafts?: UnlocatedFinding[];
  /** With the project before the change under review. Its code is loaded only where there is one. */
  comparison?: Comparison;
  /** A sentence that names the approval which lets the change's widenings pass. */
  approval?: string;
  /** The findings that the base has too become notices. */
  onlyNew?: boolean;
};

/** A comparison says what is new, so the pointer to all that was there would be noise. */
const WITH_A_BASE = CHECK_IDS.filter((check) => check !== 'access-broad');

/** The verdict on one project. */
export interface Examination {
  project: Project;
  status: Report['status'];
  /** Most severe first. */
  findings: Finding[];
  coverage: Coverage[];
  /** What `sync --force` would write. None when it would refuse, or only refresh the lock. */
  changes: FileChange[];
  /** What the change lets agents do. Absent with no base. */
  access?: AccessChange[];
}

export function examine(project: Project, options: ExamineOptions = {}): Examination {
  const { comparison } = options;
  const drafts = withoutConsequences(project, [
    ...runChecks(project, comparison && WITH_A_BASE),
    ...(options.drafts ?? []),
  ]);
  const all = markAccepted(project, withOversight(project, drafts, options, comparison));
  const unlocated = comparison?.marked(all) ?? all;
  const graces = unlocated.map(graceIn(project, comparison?.before));
  const findings = toFindings(project, unlocated).map((finding, at) => {
    const draft = unlocated[at];
    if (draft?.published) return finding;
    return gated(weighed(softened(finding, graces[at]), draft ?? {}, options), options);
  });

  return {
    project,
    status: statusOf(project, findings, options),
    findings: findings.sort(bySeverity),
    coverage: coverageOf(project, drafts),
    changes: changesOf(project),
    access: comparison?.access,
  };
}

function changesOf(project: Project): FileChange[] {
  const { workspace, plan, generator } = project;
  if (plan.changes.length === 0 || refusals(project).length > 0) return [];
  if (!generator) {
    const changes = changesWithLock(workspace, plan);
    return changes.some(isTooLarge) ? [] : changes;
  }
  // Another tool's project has no lock of ours, and that tool's own spellings are no drift.
  return plan.drift.some(({ state }) => state !== 'outdated') ? plan.changes : [];
}

function softened(finding: Finding, grace: Grace | undefined): Finding {
  if (!grace?.isCapped || finding.severity === 'notice') return finding;
  return { ...finding, severity: 'warning', ...(grace.newIn && { newIn: grace.newIn }) };
}

/** The finding with the severity that it has in this run. */
function weighed(
  finding: Finding,
  { acceptance, inBase }: Partial<UnlocatedFinding>,
  { failOn = [], onlyNew = false }: ExamineOptions,
): Finding {
  const marked = inBase ? { ...finding, inBase } : finding;
  if (acceptance) {
    const { reason, until } = acceptance;
    return { ...marked, severity: 'notice', accepted: true, acceptance: { reason, until } };
  }
  if (inBase && onlyNew) return { ...marked, severity: 'notice' };
  return failOn.includes(finding.check) ? { ...marked, severity: 'error' } : marked;
}

/** The gate on widening holds however a change widens, and when the base cannot be read. */
function gated(finding: Finding, { failOn = [], approval, comparison }: ExamineOptions): Finding {
  if (!comparison) return finding;
  if (approval !== undefined && isWidening(finding)) {
    const message = `${finding.message} ${approval}`;
    return { ...finding, severity: 'notice', message, repair: 'Nothing: it has been approved.' };
  }
  const { access } = comparison;
  const isGated = access
    ? isWidening(finding) && access.some(isSerious)
    : finding.check === 'lookup-failed';
  return isGated && failOn.includes('access-widened') ? { ...finding, severity: 'error' } : finding;
}

function statusOf(
  project: Project,
  findings: Finding[],
  options: ExamineOptions,
): Report['status'] {
  if (project.problems.length > 0) return 'failed';
  return findings.some((finding) => fails(finding, options)) ? 'findings' : 'clean';
}

function fails(
  { severity, accepted, check, inBase, newIn }: Finding,
  { strict = false, onlyNew = false }: ExamineOptions,
): boolean {
  if (inBase && onlyNew) return false;
  if (newIn !== undefined) return severity === 'error';
  const isAcceptedGap = accepted === true && Object.values<CheckId>(GAP_CHECKS).includes(check);
  return severity === 'error' || (strict && (severity === 'warning' || isAcceptedGap));
}
