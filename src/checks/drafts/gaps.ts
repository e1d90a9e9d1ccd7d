import type { Gap } from '../../plan/compile/model.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';

const CANNOT = { rule: 'enforce', server: 'use the server', hook: 'run the hook' };
const ACCEPT = 'checkrein sync --accept-unenforced';

export function gapDrafts({ compiled }: Project, kind: Gap['kind']): Draft[] {
  return compiled.gaps.filter((gap) => gap.kind === kind).map(gapDraft);
}

export function gapDraft(gap: Gap): Draft {
  const { kind, name, harness, reason, origin, since } = gap;
  return {
    [kind]: name,
    harness,
    at: origin,
    since,
    message: `${HARNESS[harness].name} cannot ${CANNOT[kind]} \`${name}\`. ${reason}`,
    ...repairOf(gap),
  };
}

function repairOf({
  harness,
  repair,
  isClosedBySync,
}: Gap): Pick<Draft, 'repair' | 'repairCommand'> {
  if (isClosedBySync) {
    return {
      repair: 'Run `checkrein sync`, which now gives this agent the guard.',
      repairCommand: 'checkrein sync',
    };
  }
  return {
    repair: repair
      ? `${repair} Or record the gap for review: \`${ACCEPT}\`.`
      : `Record the gap for review with \`${ACCEPT}\`, or take \`${harness}\` off \`harnesses\`.`,
    repairCommand: ACCEPT,
  };
}
