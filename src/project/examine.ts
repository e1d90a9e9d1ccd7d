import { staleAcceptances } from '../checks/accept-stale.js';
import type { CheckId } from '../checks/ids.js';
import { changesWithLock } from '../plan/writes.js';
import type { Acceptance } from '../policy/model.js';
import { bySeverity } from '../reports/findings.js';
import type { Coverage, Finding, Report } from '../reports/model.js';
import type { FileChange } from '../workspace/tree.js';
import { acceptanceFinder, GAP_CHECKS, isExpired } from './acceptance.js';
import { coverageOf } from './coverage.js';
import { runChecks, withoutConsequences } from './drafts.js';
import { placeOf, toFindings, type Raised } from './findings.js';
import type { Project } from './model.js';
import { refusals } from './refusals.js';

export interface ExamineOptions {
  /** Warnings and accepted gaps fail too. */
  strict?: boolean;
  /** Checks to raise to errors. */
  failOn?: readonly CheckId[];
  /** What was found by other means, such as a probe. */
  drafts?: Raised[];
}

/** The verdict on one project. */
export interface Examination {
  project: Project;
  status: Report['status'];
  /** Most severe first. */
  findings: Finding[];
  coverage: Coverage[];
  /** What `sync --force` would write. None when it would refuse, or only refresh the lock. */
  changes: FileChange[];
}

export function examine(project: Project, options: ExamineOptions = {}): Examination {
  const drafts = withoutConsequences(project, [...runChecks(project), ...(options.drafts ?? [])]);
  const findings = withExceptions(project, drafts).map((finding) => raised(finding, options));
  const writes = project.plan.changes.length > 0 && refusals(project).length === 0;

  return {
    project,
    status: statusOf(project, findings, options),
    findings: findings.sort(bySeverity),
    coverage: coverageOf(project, drafts),
    changes: writes ? changesWithLock(project.workspace, project.plan) : [],
  };
}

/** Turns the findings that an `[[accept]]` covers into notices, and reports the stale exceptions. */
function withExceptions(project: Project, drafts: Raised[]): Finding[] {
  const { workspace, policy, today } = project;
  const find = acceptanceFinder(policy.acceptances);
  const used = new Set<Acceptance>();

  const exceptionFor = (draft: Raised): Acceptance | undefined => {
    const { file } = placeOf(project, draft);
    const selecting = find({
      ...draft,
      files: [draft.at.file, file, workspace.realPath(file) ?? file],
    });
    for (const acceptance of selecting) used.add(acceptance);
    return selecting.find((acceptance) => !isExpired(acceptance, today));
  };
  const exceptions = drafts.map(exceptionFor);
  const stale = staleAcceptances(project, used).map((draft): Raised => ({
    ...draft,
    check: 'accept-stale',
  }));

  return toFindings(project, [...drafts, ...stale]).map((finding, at) => {
    const exception = exceptions[at];
    if (!exception) return finding;
    const { reason, until } = exception;
    return { ...finding, severity: 'notice', accepted: true, acceptance: { reason, until } };
  });
}

function raised(finding: Finding, { failOn = [] }: ExamineOptions): Finding {
  return failOn.includes(finding.check) && !finding.accepted
    ? { ...finding, severity: 'error' }
    : finding;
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
  { severity, accepted, check }: Finding,
  { strict = false }: ExamineOptions,
): boolean {
  const isAcceptedGap = accepted === true && Object.values<CheckId>(GAP_CHECKS).includes(check);
  return severity === 'error' || (strict && (severity === 'warning' || isAcceptedGap));
}
