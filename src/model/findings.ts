import { groupsOf } from '../lib/collections/group-by.js';
import type { Finding, Location, Severity } from './report.js';

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'notice'];

/** The checks which say that a file differs from the policy. */
export const DRIFT_CHECK = /^(?:rule|server|file)-(?:missing|stale|overridden|diverged|drifted)$/;

/** The `field` of the findings which say that a project has fallen behind a shared policy. */
export const UPDATE_BLOCKED = 'include';
export const UPDATE_OVERDUE = 'floor.update_within_days';

export const SECRET_CHECKS: Finding['check'][] = ['secret-committed', 'secret-literal'];

export function addressOf({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

/** An acceptance covers it, and `--strict` has not raised it again. */
export function isExcused(finding: Finding): boolean {
  return finding.accepted === true && finding.severity === 'notice';
}

/** It says that the change under review lets agents do more. */
export function isWidening({ check }: Pick<Finding, 'check'>): boolean {
  return check === 'access-widened' || check === 'policy-weakened';
}

/** The three lists that a reader wants apart. */
export function sortedOut(findings: readonly Finding[]): {
  fresh: Finding[];
  inBase: Finding[];
  excused: Finding[];
} {
  const open = findings.filter((finding) => !isExcused(finding));
  return {
    fresh: open.filter((finding) => !finding.inBase),
    inBase: open.filter((finding) => finding.inBase),
    excused: findings.filter(isExcused),
  };
}

/** The rule, server, hook or file that a finding is about. */
export function subjectOf({ rule, server, hook, file }: Finding): string {
  return rule ?? server ?? hook ?? file;
}

/** Accepted findings that one line can state: those of one check and harness, with one reason. */
export function byAcceptance(excused: Finding[]): [Finding, ...Finding[]][] {
  return groupsOf(excused, ({ project, check, harness, acceptance }) => [
    project,
    check,
    harness,
    acceptance,
  ]);
}

export function bySeverity(left: Finding, right: Finding): number {
  return SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity);
}

/** "rule-dead (claude)": the ids that an `[[accept]]` would name. */
export function labelOf({ check, harness }: { check: string; harness?: string }): string {
  return harness ? `${check} (${harness})` : check;
}
