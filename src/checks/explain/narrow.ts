import { actionsOf } from '../../guard/judge.js';
import type { Rulebook } from '../../guard/model.js';
import type { PlainCall } from '../../harnesses/common/prediction/model.js';
import { candidateFinder } from '../../model/meaning/candidates.js';
import type { Action, Site } from '../../model/meaning/actions.js';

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
