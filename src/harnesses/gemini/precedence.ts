import { groupBy } from '../../lib/collections/group-by.js';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { isSofter, lossTo, type Loss } from '../common/rules/precedence.js';
import type { NativeEffect } from '../common/rules/reading.js';
import { SHELL_TOOL } from './files.js';
import { spellMatch, type PolicyRule, type RuleMatch } from './ruleset.js';

// Among the rules that match a call, the highest priority decides, and among equals the first.

/** Whether some call could match both. Regular expressions are taken to match anything. */
function mayOverlap(left: RuleMatch, right: RuleMatch): boolean {
  const sharesTool = left.tools.some((one) =>
    right.tools.some((other) => matchesWildcard(one, other) || matchesWildcard(other, one)),
  );
  if (left.commandPrefixes.length === 0 || right.commandPrefixes.length === 0) return sharesTool;
  return left.commandPrefixes.some((one) =>
    right.commandPrefixes.some(
      (other) => startsWithWords(one, other) || startsWithWords(other, one),
    ),
  );
}

/** Prepares to list the rules that may overlap a match, without trying them all. */
export function overlapIndex(rules: PolicyRule[]): (match: RuleMatch) => PolicyRule[] {
  if (rules.length === 0) return () => [];
  const index = prefixIndex(
    rules.flatMap((rule) => headsOf(rule).map((head) => ({ head, rule }))),
    ({ head }) => head,
  );
  return (match) => {
    const related = headsOf(match).flatMap((head) => index.related(head).map(({ rule }) => rule));
    return [...new Set(related)].filter((rule) => mayOverlap(rule, match));
  };
}

function headsOf({ tools, commandPrefixes }: RuleMatch): string[] {
  if (commandPrefixes.length > 0)
    return commandPrefixes.map((prefix) => `${SHELL_TOOL} ${prefix} `);
  return tools.map((name) => (name.includes('*') ? literalHead(name) : `${name} `));
}

/** Whether `wide` certainly matches every call that `narrow` does. */
function takesIn(wide: RuleMatch, narrow: RuleMatch): boolean {
  if (!isLiteral(wide)) return false;
  const hasTool = (tool: string): boolean => wide.tools.some((name) => matchesWildcard(name, tool));
  const hasCommand = (command: string): boolean =>
    wide.commandPrefixes.some((prefix) => startsWithWords(command, prefix));
  return (
    narrow.tools.every(hasTool) &&
    (wide.commandPrefixes.length === 0 ||
      (narrow.commandPrefixes.length > 0 && narrow.commandPrefixes.every(hasCommand)))
  );
}

function startsWithWords(command: string, prefix: string): boolean {
  return command === prefix || command.startsWith(`${prefix} `);
}

/** The denies among the rules that overlap `match`, less those that an allow lifts for all of it. */
export function deniesInForce(match: RuleMatch, overlapping: PolicyRule[]): PolicyRule[] {
  const liftedBelow = overlapping
    .filter((rule) => rule.effect === 'allow' && takesIn(rule, match))
    .reduce((highest, { priority }) => Math.max(highest, priority), 0);
  return overlapping.filter(({ effect, priority }) => effect === 'deny' && priority >= liftedBelow);
}

/** The rules that have a softer one somewhere above them, from the highest down. Most have none. */
export function contested(rules: PolicyRule[]): PolicyRule[] {
  let softest: NativeEffect = 'deny';
  return byRank(rules).filter(({ effect }) => {
    if (isSofter(effect, softest)) softest = effect;
    return isSofter(softest, effect);
  });
}

function byRank(rules: PolicyRule[]): PolicyRule[] {
  return rules.toSorted((left, right) => right.priority - left.priority);
}

/** Each deny or ask rule over which a softer one has precedence, for some calls or for all. */
export function losses(rules: PolicyRule[]): Loss<PolicyRule>[] {
  const ranked = byRank(rules);
  const ranks = new Map(ranked.map((rule, rank) => [rule, rank]));
  const rankOf = (rule: PolicyRule): number => ranks.get(rule) ?? 0;

  // What an expression matches is not worked out, and of rules that match alike only the first counts.
  const overlapping = once(() => {
    const plain = ranked.filter((rule) => isLiteral(rule) && !rule.conditional);
    return overlapIndex([...groupBy(plain, spellMatch).values()].map(([first]) => first));
  });

  return contested(ranked).flatMap((rule) => {
    const above = overlapping()(rule).filter((other) => rankOf(other) < rankOf(rule));
    return lossTo(
      rule,
      above.sort((left, right) => rankOf(left) - rankOf(right)),
      takesIn,
    );
  });
}

export function isLiteral({ commandRegex, argsPattern }: RuleMatch): boolean {
  return commandRegex === undefined && argsPattern === undefined;
}
