import { reachableGuard } from '../../harnesses/common/guard.js';
import type { Action, Site } from '../../model/meaning/actions.js';
import { candidateFinder } from '../../model/meaning/candidates.js';
import { decide } from '../../guard/decide.js';
import { actionsOf } from '../../guard/judge.js';
import type { Answer, Rulebook } from '../../guard/model.js';
import { GUARD_FILE } from '../../guard/rules-file.js';
import type { PlainCall } from '../../harnesses/common/prediction/model.js';
import { isUnsupported, supported } from '../../harnesses/common/unsupported.js';
import { isRejected } from '../../harnesses/config-file.js';
import type { Harness } from '../../harnesses/harness.js';
import { isRegistered, storedRulebook } from '../../plan/compile/guard-in-place.js';
import type { Project } from '../../plan/project/model.js';
import type { Audited } from '../audit/context.js';

/** Prepares a call once, and then gives the guard's answer in any harness that it is wired into. */
export type GuardAnswers = (call: PlainCall) => (harness: Harness) => Answer | undefined;

export function vendoredGuard({ workspace }: Project, site: Site): GuardAnswers {
  const whole = storedRulebook(workspace);
  if (!whole) return () => () => undefined;

  const narrowed = narrower(whole, site);
  return (call) => {
    const rulebook = narrowed(call);
    return ({ guard }) =>
      isUnsupported(guard) ? undefined : decide([call], { adapter: guard.adapter, rulebook, site });
  };
}

/** Whether a harness would really run an intact guard. */
export function isGuardLive({ workspace, plan }: Project, setup: Audited): boolean {
  const { harness, files } = setup;
  const guard = supported(reachableGuard(harness, workspace.prefix));
  if (!guard || !isRegistered(workspace, guard) || workspace.kind(GUARD_FILE) !== 'file')
    return false;

  const isUnread = files.all.some((file) => file.path === guard.file && isRejected(file));
  const isAltered = plan.drift.some(
    ({ kind, state, at, harness: id }) =>
      kind === 'guard' &&
      !['stale', 'outdated'].includes(state) &&
      (at.file === GUARD_FILE || (at.file === guard.file && id === harness.id)),
  );
  return !isUnread && !isAltered && !setup.switches().some(({ stopsGuard }) => stopsGuard);
}

/**
 * The guard judges one call, and goes through every rule for it. Examples make a call for each
 * rule, so each call gets a rulebook of only those rules that could match it.
 */
export function narrower(rulebook: Rulebook, site: Site): (call: PlainCall) => Rulebook {
  const candidates = candidateFinder(rulebook.rules, site);
  return (call) => {
    const actions = knownActions(call, site);
    return actions ? { ...rulebook, rules: candidates(actions) } : rulebook;
  };
}

function knownActions(call: PlainCall, site: Site): Action[] | undefined {
  try {
    return actionsOf(call, site);
  } catch {
    // The guard meets the same error, and refuses the call in its own words.
    return undefined;
  }
}
