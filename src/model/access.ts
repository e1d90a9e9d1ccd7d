import type { HarnessId } from './harness-ids.js';

/**
 * - `high`: code runs, or a secret leaves, with nobody asked.
 * - `medium`: a limit is lifted.
 * - `low`: narrow, or routine.
 */
export const RISKS = ['high', 'medium', 'low'] as const;

export type Risk = (typeof RISKS)[number];

/** One thing that agents may do unasked. */
export interface Access {
  risk: Risk;
  harnesses: HarnessId[];
  /** From the git root. A deleted file is named too. */
  file: string;
  line: number;
  /** Plain text, in which backticks set off code. It never holds a secret. */
  message: string;
}

/** One thing that a change lets agents do, or stops them from doing. */
export interface AccessChange extends Access {
  direction: 'widened' | 'narrowed';
  /** As the file spells it, or null where it says nothing. */
  before: string | null;
  after: string | null;
}

export function byRisk(left: { risk: Risk }, right: { risk: Risk }): number {
  return RISKS.indexOf(left.risk) - RISKS.indexOf(right.risk);
}

/** What was widened comes first, riskiest first. */
export function worstFirst(
  left: Pick<AccessChange, 'direction' | 'risk'>,
  right: Pick<AccessChange, 'direction' | 'risk'>,
): number {
  const order = Number(left.direction === 'narrowed') - Number(right.direction === 'narrowed');
  return order || byRisk(left, right);
}

/** Whether a reviewer is warned of it. */
export function isSerious({ direction, risk }: Pick<AccessChange, 'direction' | 'risk'>): boolean {
  return direction === 'widened' && risk !== 'low';
}
