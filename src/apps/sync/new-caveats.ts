import { nameKey } from '../../plan/lock/name-key.js';
import type { Coverage } from '../../model/report.js';
import type { Project } from '../../plan/project/model.js';
import { remarksOf, type Remark } from '../../reports/caveats.js';
import { heldByGuard } from '../../plan/compile/held-by-guard.js';

/** What gets past the rules after a sync, and did not get past those that were written before. */
export function newCaveats(
  wasWritten: (cell: Coverage) => boolean,
  coverage: Coverage[],
): Remark[] {
  const keyOf = ({ harness, sentence }: Remark): string => `${harness} ${sentence}`;
  const known = new Set(remarksOf(coverage.filter(wasWritten)).map(keyOf));
  return remarksOf(coverage).filter((remark) => !known.has(keyOf(remark)));
}

/** Whether an earlier sync wrote a rule, and so told its caveats, though it may be broken by now. */
export function writtenTest(project: Project): (cell: Coverage) => boolean {
  const missing = project.plan.drift.filter(({ state }) => state === 'missing');
  const absent = new Set(
    missing.map(({ harness, kind, name }) => `${harness} ${kind} ${nameKey(name)}`),
  );
  const guarded = heldByGuard(project);

  return ({ harness, rule, by }) =>
    !absent.has(`${harness} rule ${nameKey(rule)}`) &&
    (by === 'native' || (guarded.has(rule) && !absent.has(`${harness} guard guard`)));
}
