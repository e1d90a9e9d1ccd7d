import type { Place } from '../../files/documents/model.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { listed } from '../../lib/text/plural.js';
import { someOf } from '../../lib/text/wording.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { indexScopes, isLeftOut } from '../../model/meaning/covers.js';
import { scopeKey, scopesOf, type Scope } from '../../model/meaning/scopes.js';
import type { Policy } from '../../model/policy.js';
import { isAsStrict, isForHarness, type Rule } from '../../model/rule.js';
import { exceptionsOf, type SubjectKind } from '../../model/subject.js';
import { isExempted } from './exempted-rules.js';
import type { Weakening } from './weakenings.js';

/** A scope that has lost some of its hold, with what is left of it. */
interface LostScope {
  scope: Scope;
  /** A rule that asks, where the scope's own denied. */
  softenedBy?: Rule;
  /** A new scope that is a part of it. */
  narrowedTo?: Scope;
  /** A rule that has the same scope, but for new exceptions. */
  exceptedBy?: Rule;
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
  const stated = before.rules.filter((rule) => !isExempted(rule, before, after));
  const audiences = audiencesOf(before, after).map((harness) => {
    const scopes = (rules: Rule[]): Scope[] =>
      rules.filter((rule) => !harness || isForHarness(rule, harness)).flatMap(scopesOf);
    const losses = lossesBetween(scopes(stated), scopes(after.rules));
    return { harness, byRule: groupBy(losses, ({ scope }) => scope.rule) };
  });
  const byRule = new Map(audiences.toReversed().flatMap((audience) => [...audience.byRule]));

  const origins = new Map(after.rules.map(({ name, origin }) => [name, origin]));
  const sources = new Set(after.sources);
  const placeOf = ({ name, origin: { file } }: Rule, [first]: LostScope[]): Place =>
    origins.get(name) ??
    (first?.softenedBy ?? first?.exceptedBy ?? first?.narrowedTo?.rule)?.origin ?? {
      file: sources.has(file) ? file : after.file,
    };

  return [...byRule].map(([rule, lost]) => {
    const freed = audiences.filter((audience) => audience.byRule.has(rule));
    const agents = freed.flatMap(({ harness }) => (harness ? HARNESS[harness].name : []));
    const who = freed.length < audiences.length ? listed(agents) : 'Agents';
    const isKept = agents.length > 0 && origins.has(rule.name) && fate(rule, lost) === 'dropped';
    const what = isKept ? 'limited to other agents' : fate(rule, lost);
    return {
      rule: rule.name,
      at: placeOf(rule, lost),
      message: `${who} may now ${freedoms(rule, lost)}: the rule \`${rule.name}\` was ${what}.`,
      undo: 'restore the rule',
    };
  });
}

/** Agents are compared one by one only when some rule is not for all of them. */
function audiencesOf(before: Policy, after: Policy): (HarnessId | undefined)[] {
  const differ = [...before.rules, ...after.rules].some(({ harnesses }) => harnesses);
  const staying = before.harnesses.filter((harness) => after.harnesses.includes(harness));
  return differ && staying.length > 0 ? staying : [undefined];
}

function lossesBetween(before: Scope[], after: Scope[]): LostScope[] {
  const gone = without(before, after);
  if (gone.length === 0) return [];

  const coversNow = indexScopes(after);
  const lost = gone.flatMap((scope): LostScope[] => {
    const covering = coversNow(scope).map(({ rule }) => rule);
    const held = covering.some((rule) => isAsStrict(rule, scope.rule.effect));
    return held ? [] : [{ scope, softenedBy: covering[0] }];
  });

  const coveredThen = indexScopes(lost.map(({ scope }) => scope));
  const parts = new Map<string, Scope>();
  for (const part of without(after, before)) {
    for (const whole of coveredThen(part)) parts.set(scopeKey(whole), part);
  }
  const exceptingNow = indexScopes(after.filter(({ exceptions }) => exceptions).map(unexcepted));
  return lost.map((loss) => {
    if (loss.softenedBy) return loss;
    const { scope } = loss;
    const excepting = exceptingNow(scope).find(({ rule }) => isAsStrict(rule, scope.rule.effect));
    return { ...loss, exceptedBy: excepting?.rule, narrowedTo: parts.get(scopeKey(scope)) };
  });
}

function unexcepted(scope: Scope): Scope {
  return { ...scope, exceptions: undefined };
}

/** The exceptions that now open a part of a scope, as the source spells them. */
function openings({ scope, exceptedBy }: LostScope): string[] {
  if (!exceptedBy) return [];
  const [{ exceptions = [] } = {}] = scopesOf(exceptedBy);
  const lead = scope.rule.subject.kind === 'command' ? `${scope.label} ` : '';
  return exceptionsOf(exceptedBy.subject)
    .filter((_, at) => exceptions[at] && !isLeftOut(exceptions[at], scope))
    .map((exception) => lead + exception);
}

function without(scopes: Scope[], others: Scope[]): Scope[] {
  const keyOf = (scope: Scope): string => `${scope.rule.effect} ${scopeKey(scope)}`;
  const keys = new Set(others.map(keyOf));
  return scopes.filter((scope) => !keys.has(keyOf(scope)));
}

/** Completes "Agents may now…". */
function freedoms({ effect, subject }: Rule, losses: LostScope[]): string {
  const verb = subject.kind === 'edit' && subject.deleting ? 'delete' : VERBS[subject.kind];
  const labels = (loss: LostScope): string[] =>
    loss.exceptedBy ? openings(loss) : [loss.scope.label];
  const doing = (some: LostScope[]): string => `${verb} ${someOf(some.flatMap(labels))}`;
  const softened = losses.filter((loss) => loss.softenedBy);
  const freed = losses.filter((loss) => !loss.softenedBy);
  const kept = freed
    .flatMap(({ narrowedTo, exceptedBy }) => (exceptedBy ? [] : (narrowedTo ?? [])))
    .filter(({ rule }) => isAsStrict(rule, effect));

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
  if (losses.every((loss) => loss.exceptedBy)) return 'given an exception';
  const partlyHeld = losses.some((loss) => loss.softenedBy ?? loss.exceptedBy ?? loss.narrowedTo);
  return partlyHeld || losses.length < scopesOf(rule).length ? 'narrowed' : 'dropped';
}
