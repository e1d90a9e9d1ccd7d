import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { counted } from '../../lib/text/plural.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { scopesOf } from '../../model/meaning/scopes.js';
import type { Policy } from '../../model/policy.js';
import { PRESETS } from '../../model/preset.js';
import { isAsStrict, type Rule } from '../../model/rule.js';
import { meaningKey } from '../../policy/source-form.js';
import type { Weakening } from './weakenings.js';

/** The line that takes a whole rule out of force, and what it does to it. */
interface Exemption {
  at: Place;
  fate: string;
  undo: string;
}

/** One entry for each new `skip` or `observe`, and for each preset that was dropped. */
export function exemptedRules(before: Policy, after: Policy): Weakening[] {
  const exempted = before.rules.flatMap((rule) => {
    const exemption = exemptionOf(rule, after);
    return exemption ? [{ rule, ...exemption }] : [];
  });
  if (exempted.length === 0) return [];

  // A rule of the project's own may have taken its place.
  const covering = indexScopes(after.rules.flatMap(scopesOf));
  const isHeld = (rule: Rule): boolean =>
    scopesOf(rule).every((scope) =>
      covering(scope).some(({ rule: other }) => !other.harnesses && isAsStrict(other, rule.effect)),
    );
  const lost = exempted.filter(({ rule }) => !isHeld(rule));
  const causes = groupBy(lost, ({ at, rule }) => `${placeKey(at)} ${rule.preset}`);

  return [...causes.values()].map(([{ rule, at, fate, undo }, ...others]) => {
    if (others.length === 0 || !rule.preset) {
      const message = `The rule \`${rule.name}\` ${fate}, so agents may now do what it stopped.`;
      return { rule: rule.name, at, message, undo };
    }
    const count = counted(others.length + 1, 'rule');
    const message = `The preset \`${rule.preset}\` ${fate}, so its ${count} no longer stop ${PRESETS[rule.preset]}.`;
    return { rule: rule.preset, at, message, undo };
  });
}

/** Whether a change to this rule is reported above, or only comes of syncing with a later release. */
export function isExempted(rule: Rule, before: Policy, after: Policy): boolean {
  const isEarlier = ({ presets }: Policy): boolean =>
    presets.some(({ name, isEarlier: earlier }) => name === rule.preset && earlier);
  const isReread =
    rule.isLiteral &&
    after.rules.some(
      (now) => now.name === rule.name && !now.isLiteral && meaningKey(now) === meaningKey(rule),
    );
  return (
    exemptionOf(rule, after) !== undefined ||
    isReread === true ||
    (isEarlier(before) && !isEarlier(after))
  );
}

function exemptionOf({ name, preset }: Rule, after: Policy): Exemption | undefined {
  const skipped = after.skipped.get(name);
  if (skipped) return { at: skipped, fate: 'is now skipped', undo: 'take it out of `skip`' };

  const observed = after.observed.find((rule) => rule.name === name);
  if (observed) {
    return { at: observed.origin, fate: 'is now only observed', undo: 'take it out of `observe`' };
  }
  if (!preset || after.presets.some((used) => used.name === preset)) return undefined;
  return {
    at: { file: after.file, path: ['presets'] },
    fate: 'was dropped',
    undo: 'list it again',
  };
}
