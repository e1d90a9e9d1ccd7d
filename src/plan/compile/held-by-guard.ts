import { isDeepStrictEqual } from 'node:util';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { GuardRule } from '../../guard/model.js';
import { parseRulebook, RULES_FILE } from '../../guard/rules-file.js';
import type { Policy } from '../../model/policy.js';
import { lockdownRow, MASK_ROW } from '../../model/protections.js';
import { rulebookFor } from './rulebook.js';

/**
 * The names of the rules and protections that the guard's file already holds as the policy states them.
 * That file changes with every rule, so its drift does not tell which one it lacks.
 */
export function heldByGuard(workspace: Workspace, policy: Policy): Set<string> {
  const read = workspace.text(RULES_FILE);
  const current = read.status === 'read' ? parseRulebook(read.content) : undefined;
  const wanted = rulebookFor(policy, []);
  if (!current || !wanted.protectedPaths.every((path) => current.protectedPaths.includes(path))) {
    return new Set();
  }

  return new Set([
    ...namesAmong(current.rules, wanted.rules),
    ...namesAmong(current.observed, wanted.observed),
    ...(isDeepStrictEqual(current.mask, wanted.mask) ? [MASK_ROW] : []),
    ...(current.lockdown ?? []).map(lockdownRow),
  ]);
}

function namesAmong(current: GuardRule[] = [], wanted: GuardRule[] = []): string[] {
  const keyOf = ({ name, effect, subject, harnesses }: GuardRule): string =>
    JSON.stringify([name, effect, subject, harnesses]);
  const held = new Set(current.map(keyOf));
  return wanted.filter((rule) => held.has(keyOf(rule))).map(({ name }) => name);
}
