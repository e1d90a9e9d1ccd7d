import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import type { Rulebook } from '../../guard/model.js';
import { GUARD_FILE, parseRulebook, RULES_FILE } from '../../guard/rules-file.js';
import type { GuardWiring } from '../../harnesses/common/guard.js';

/** The rules that lie beside the guard, which a policy has no effect on until a sync. */
export function storedRulebook(workspace: Workspace): Rulebook | undefined {
  return parseRulebook(textIn(workspace, RULES_FILE) ?? '');
}

export function isRegistered(workspace: Workspace, { file }: GuardWiring): boolean {
  return textIn(workspace, file)?.includes(GUARD_FILE) === true;
}
