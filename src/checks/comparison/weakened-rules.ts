import type { Place } from '../../files/documents/model.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { someOf } from '../../lib/text/wording.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { scopeKey, scopesOf, type Scope } from '../../model/meaning/scopes.js';
import type { Policy } from '../../model/policy.js';
import type { Effect, Rule } from '../../model/rule.js';
import type { SubjectKind } from '../../model/subject.js';
import type { Weakening } from './weakenings.js';

/** A scope that has lost some of its hold, with what is left of it. */
interface LostScope {
  scope: Scope;
  /** A rule that asks, where the scope's own denied. */
  softenedBy?: Rule;
  /** A new scope that is a part of it. */
  narrowedTo?: Scope;
}

const VERBS: Record<SubjectKind, string> = {
  command: 'run',
  read: 'read',
  edit: 'edit',
  mcp: 'call',
  fetch: 'fetch from',
  tool: 'use',
};

/** The rules of `before` that `after` does not hold as firmly, under whatever name or spelling. */
export function weakenedRules(before: Policy, after: Policy): Weakening[] {
  const losses = lossesBetween(before.rules.flatMap(scopesOf), after.rules.flatMap(scopesOf));
  const byRule = groupBy(losses, ({ scope }) => scope.rule);

  const origins = new Map(after.rules.map(({ name, origin }) => [name, origin]));
  const sources = new Set(after.sources);
  const placeOf = ({ name, origin: { file } }: Rule, [first]: LostScope[]): Place =>
    origins.get(name) ??
    (first?.softenedBy ?? first?.narrowedTo?.rule)?.origin ?? {
      file: sources.has(file) ? file : after.file,
    };

  return [...byRule].map(([rule, lost]) => ({
    rule: rule.name,
    at: placeOf(rule, lost),
    message: `Agents may now ${freedoms(rule, lost)}: the rule \`${rule.name}\` was ${fate(rule, lost)}.`,
    undo: 'restore the rule',
  }));
}

function lossesBetween(before: Scope[], after: Scope[]): LostScope[] {
  const gone = without(before, after);
  if (gone.length === 0) return [];

  const coversNow = indexScopes(after);
  const lost = gone.flatMap((scope): LostScope[] => {
    const covering = coversNow(scope).map(({ rule }) => rule);
    const held = covering.some((rule) => holds(rule, scope.rule.effect));
    return held ? [] : [{ scope, softenedBy: covering[0] }];
  });

  const coveredThen = indexScopes(lost.map(({ scope }) => scope));
  const parts = new Map<string, Scope>();
  for (const part of without(after, before)) {
    for (const whole of coveredThen(part)) parts.set(scopeKey(whole), part);
  }
  return lost.map((loss) =>
    loss.softenedBy ? loss : { ...loss, narrowedTo: parts.get(scopeKey(loss.scope)) },
  );
}

/** Whether the rule's effect is at least as strong as `effect`. */
function holds(rule: Rule, effect: Effect): boolean {
  return rule.effect === 'deny' || effect === 'ask';
}

function without(scopes: Scope[], others: Scope[]): Scope[] {
  const keyOf = (scope: Scope): string => `${scope.rule.effect} ${scopeKey(scope)}`;
  const keys = new Set(others.map(keyOf));
  return scopes.filter((scope) => !keys.has(keyOf(scope)));
}

/** Completes "Agents may now…". */
function freedoms({ effect, subject }: Rule, losses: LostScope[]): string {
  const doing = (some: LostScope[]): string =>
    `${VERBS[subject.kind]} ${someOf(some.map(({ scope }) => scope.label))}`;
  const softened = losses.filter((loss) => loss.softenedBy);
  const freed = losses.filter((loss) => !loss.softenedBy);
  const kept = freed
    .flatMap(({ narrowedTo }) => narrowedTo ?? [])
    .filter(({ rule }) => holds(rule, effect));

  const unasked = effect === 'ask' ? ' without asking' : '';
  const bare = kept.every(({ further }) => further === 'none') && subject.kind === 'command';
  const except = `, apart from ${bare ? 'exactly ' : ''}${someOf(kept.map(({ label }) => label))}`;

  return [
    ...(freed.length > 0 ? [`${doing(freed)}${unasked}${kept.length > 0 ? except : ''}`] : []),
    ...(softened.length > 0 ? [`${doing(softened)} once a person approves`] : []),
  ].join(', and ');
}

function fate(rule: Rule, losses: LostScope[]): string {
  if (losses.every((loss) => loss.softenedBy)) return 'softened from deny to ask';
  const partlyHeld = losses.some((loss) => loss.softenedBy ?? loss.narrowedTo);
  return partlyHeld || losses.length < scopesOf(rule).length ? 'narrowed' : 'dropped';
}
