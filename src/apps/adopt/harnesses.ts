import type { Workspace } from '../../files/workspace/workspace.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { loadSetups } from '../../plan/project/setups.js';

/** The agents that can run the guard, so that the starter's rules hold in each of them. */
export const STARTER_HARNESSES: HarnessId[] = [
  'claude',
  'codex',
  'cursor',
  'opencode',
  'gemini',
  'copilot',
];

/** The agents that have files in the project. */
export function harnessesInUse(workspace: Workspace): HarnessId[] {
  return loadSetups(workspace, undefined)
    .filter(({ active }) => active)
    .map(({ harness }) => harness.id);
}
