import { isDeepStrictEqual } from 'node:util';
import type { GuardRule } from '../../guard/model.js';
import { lockdownRow, MASK_ROW } from '../../model/protections.js';
import { storedRulebook } from './guard-in-place.js';
import { rulebookFor } from './rulebook.js';
import type { Project } from '../project/model.js';

/**
 * The names of the rules and protections that the guard's file already holds as the policy states them.
 * That file changes with every rule, so its drift does not tell which one it lacks.
 */
export function heldByGuard({ workspace, policy, compiled }: Project): Set<string> {
  const current = storedRulebook(workspace);
  const wanted = rulebookFor(policy, []);
  if (!current || !wanted.protectedPaths.every((path) => current.protectedPaths.includes(path))) {
    return new Set();
  }

  // The guard leaves an ask to the native rule that the file claims for it.
  const native = compiled.coverage.filter(({ alsoNative }) => alsoNative);
  const forms = new Set(native.map(({ harness, rule }) => `${harness} ${rule.name}`));
  const sound = current.rules.filter(({ name, nativeIn = [] }) =>
    nativeIn.every((harness) => forms.has(`${harness} ${name}`)),
  );
  return new Set([
    ...namesAmong(sound, wanted.rules),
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
