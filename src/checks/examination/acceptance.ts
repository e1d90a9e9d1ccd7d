import type { CheckId } from '../../model/check-ids.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { Gap } from '../../plan/compile/model.js';
import { SELECTORS, type Acceptance } from '../../model/policy.js';
import type { About } from '../../model/report.js';

/** The check that reports each kind of gap. */
export const GAP_CHECKS = {
  rule: 'rule-unenforced',
  server: 'server-unsupported',
  hook: 'hook-unsupported',
} as const satisfies Record<Gap['kind'], CheckId>;

export function isGap({ check }: { check: string }): boolean {
  return Object.values<string>(GAP_CHECKS).includes(check);
}

/** A finding, as far as an acceptance looks at it. */
export interface Selectable extends About {
  check: string;
  /** The names of its file, from the project's root. */
  files: string[];
}

export function gapSubject({ kind, name, harness, origin }: Gap): Selectable & { check: CheckId } {
  return { check: GAP_CHECKS[kind], harness, [kind]: name, files: [origin.file] };
}

export function isExpired({ until }: Acceptance, today: string): boolean {
  return until !== undefined && until < today;
}

/** Finds the acceptances that select a finding, expired or not, without going through them all. */
export function acceptanceFinder(acceptances: Acceptance[]): (finding: Selectable) => Acceptance[] {
  const byName = groupBy(
    acceptances,
    ({ check, rule, server, hook }) => `${check} ${rule ?? server ?? hook ?? ''}`,
  );

  return (finding) => {
    const names = new Set(
      [finding.rule, finding.server, finding.hook, ''].filter((name) => name !== undefined),
    );
    const selects = (acceptance: Acceptance): boolean =>
      SELECTORS.every((selector) => {
        const wanted = acceptance[selector];
        if (wanted === undefined) return true;
        return selector === 'file' ? finding.files.includes(wanted) : finding[selector] === wanted;
      });
    return [...names]
      .flatMap((name) => byName.get(`${finding.check} ${name}`) ?? [])
      .filter(selects);
  };
}

/** The gaps that no acceptance in force covers. */
export function openGaps(gaps: Gap[], acceptances: Acceptance[], today: string): Gap[] {
  const find = acceptanceFinder(acceptances.filter((acceptance) => !isExpired(acceptance, today)));
  return gaps.filter((gap) => find(gapSubject(gap)).length === 0);
}
