import { GAP_CHECKS, openGaps } from '../../checks/examination/acceptance.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Gap } from '../../plan/compile/model.js';
import type { Project } from '../../plan/project/model.js';
import { withAcceptances } from '../../policy/edit.js';
import { policyEdit } from './policy-edit.js';

/** The edit to the policy that records every open gap, of those that are chosen. */
export function acceptingGaps(
  { workspace, policy, compiled, today }: Project,
  isChosen: (gap: Gap) => boolean = () => true,
): FileChange[] {
  const gaps = openGaps(compiled.gaps, policy.acceptances, today).filter(isChosen);
  const acceptances = gaps.map(({ kind, name, harness, reason }) => ({
    check: GAP_CHECKS[kind],
    harness,
    [kind]: name,
    reason,
  }));
  const distinct = new Map(acceptances.map((one) => [JSON.stringify({ ...one, reason: '' }), one]));
  return policyEdit(workspace, (text) => withAcceptances(text, [...distinct.values()]));
}
