import { GAP_CHECKS, openGaps } from '../../checks/examination/acceptance.js';
import type { FileChange } from '../../files/workspace/tree.js';
import { POLICY_FILE } from '../../model/policy.js';
import type { Gap } from '../../plan/compile/model.js';
import type { Project } from '../../plan/project/model.js';
import { withAcceptances } from '../../policy/edit.js';
import { textEdit } from './text-edit.js';
import { HARNESS } from '../../harnesses/registry.js';
import { groupsOf } from '../../lib/collections/group-by.js';
import type { StatedAcceptance } from '../../policy/source-form.js';

const MOST_REASONS = 3;

/** The edit to the policy that records every open gap, of those that are chosen. */
export function acceptingGaps(
  { workspace, policy, compiled, today }: Project,
  isChosen: (gap: Gap) => boolean = () => true,
): FileChange[] {
  const gaps = openGaps(compiled.gaps, policy.acceptances, today).filter(isChosen);
  // One entry lists all the rules that an agent cannot enforce. A later rule's gap is not among them.
  const groups = groupsOf(gaps, ({ kind, name, harness }) => [
    kind,
    harness,
    kind !== 'rule' && name,
  ]);
  return textEdit(workspace, POLICY_FILE, (text) =>
    withAcceptances(text, groups.map(acceptanceOf)),
  );
}

function acceptanceOf(gaps: [Gap, ...Gap[]]): StatedAcceptance {
  const [{ kind, name, harness }] = gaps;
  const names = [...new Set(gaps.map((gap) => gap.name))];
  const reasons = [...new Set(gaps.map((gap) => gap.reason))];
  return {
    check: GAP_CHECKS[kind],
    harness,
    ...(names.length > 1 ? { rules: names } : { [kind]: name }),
    reason:
      reasons.length > MOST_REASONS
        ? `${HARNESS[harness].name} has no way to enforce these rules.`
        : reasons.join(' '),
  };
}
