import type { Origins } from '../../checks/shared-policies/origins.js';
import { maskText } from '../../files/secrets/mask.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { Failure } from '../../lib/failure.js';
import { planUpdate } from '../update/update.js';
import { includingPolicy, newPolicy, type Including } from './policy-text.js';

/** A first policy that includes shared ones, with their copies and pins, so that `sync` can follow. */
export function includingChanges(
  workspace: Workspace,
  including: Including,
  origins: Origins,
): FileChange[] {
  const policy = newPolicy(includingPolicy(including));
  const { changes, failures, problems } = planUpdate(withChanges(workspace, [policy]), origins);
  // There is no include to edit yet, so the flag takes its place.
  const faults = [...failures, ...problems].map(({ message, repair }) =>
    maskText(`${message} ${repair.replace(/put `allow = \[(.*)\]` in this include/, asFlag)}`),
  );
  if (faults.length > 0) throw new Failure(`Nothing was written.\n${faults.join('\n')}`);
  return [policy, ...changes];
}

function asFlag(_repair: string, kinds: string): string {
  return `add \`--allow ${kinds.replace(/[" ]/g, '')}\``;
}
