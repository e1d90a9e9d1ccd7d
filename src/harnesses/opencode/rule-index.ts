import { groupBy } from '../../lib/collections/group-by.js';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { shortlist } from '../../lib/matching/shortlist.js';
import { coversWords } from '../../lib/matching/wildcard.js';
import { matches, overlap } from './patterns.js';
import { bareTool, type PermissionKey, type PermissionRule } from './ruleset.js';

/** Whether some call matches both rules. */
export function rulesOverlap(left: PermissionKey, right: PermissionKey): boolean {
  return overlap(left.pattern, right.pattern) && toolsOverlap(left.tool, right.tool);
}

/** Whether every call that matches `narrow` matches `wide`. */
export function takesIn(wide: PermissionKey, narrow: PermissionKey): boolean {
  return (
    coversWords(wide.pattern, narrow.pattern) &&
    coversWords(bareTool(wide.tool), bareTool(narrow.tool))
  );
}

function toolsOverlap(left: string, right: string): boolean {
  const [one, other] = [bareTool(left), bareTool(right)];
  return one.includes('*') ? overlap(one, other) : matches(other, one);
}

/** A rule with its position in a list. */
export type Placed = [position: number, rule: PermissionRule];

/** Thousands of patterns can all overlap, so neither question lists more than its answer needs. */
export interface RuleIndex {
  /** Last first, the rules past a position that share a call with this one. */
  overlapping(rule: PermissionKey, after?: number): Iterable<Placed>;
  /** The last rule past a position that takes this one in. */
  lastCover(rule: PermissionKey, after?: number): Placed | undefined;
}

/** Positions are those in `rules`, whichever of them `isWanted` picks out. */
export function ruleIndex(
  rules: PermissionRule[],
  isWanted: (rule: PermissionRule) => boolean = () => true,
): RuleIndex {
  const placed = [...rules.entries()].filter(([, rule]) => isWanted(rule));
  // Two patterns overlap only if they agree at both ends, which sets apart none that end in `*`.
  const searches = once(() =>
    [...groupBy(placed, ([, { pattern }]) => /[*?]$/.test(pattern)).values()].map(overlapSearch),
  );
  const mayCover = once(() =>
    shortlist(placed, ([, { tool, pattern }]) =>
      [bareTool(tool), pattern].flatMap((text) => text.split(/ ?[*?]/)),
    ),
  );

  return {
    overlapping: (rule, after = -1) => lastFirst(searches().map((search) => search(rule, after))),
    lastCover: (rule, after = -1) =>
      mayCover()(bareTool(rule.tool), rule.pattern).findLast(
        ([position, other]) => position > after && takesIn(other, rule),
      ),
  };
}

function overlapSearch(
  placed: Placed[],
): (rule: PermissionKey, after: number) => Iterator<Placed, void> {
  const all = placed.map((one) => ({ one, head: headOf(one[1]), tail: tailOf(one[1]) }));
  const byHead = prefixIndex(all, ({ head }) => head);
  const byTail = prefixIndex(all, ({ tail }) => tail);

  const candidatesFor = (head: string, tail: string): typeof all => {
    const [heads, tails] = [byHead.countRelated(head), byTail.countRelated(tail)];
    // Among so many, the next is found sooner by going through the rules than by listing them all.
    if (Math.min(heads, tails) ** 2 > all.length) return all;
    const related = heads <= tails ? byHead.related(head) : byTail.related(tail);
    return related.sort((left, right) => left.one[0] - right.one[0]);
  };

  return function* (rule, after) {
    const [head, tail] = [headOf(rule), tailOf(rule)];
    const candidates = candidatesFor(head, tail);
    for (let at = candidates.length - 1; at >= 0; at--) {
      const other = candidates[at];
      if (!other || other.one[0] <= after) return;
      if (agree(head, other.head) && agree(tail, other.tail) && rulesOverlap(other.one[1], rule))
        yield other.one;
    }
  };
}

function agree(left: string, right: string): boolean {
  return left.startsWith(right) || right.startsWith(left);
}

/** Merges lists that each run from last to first. */
function* lastFirst(lists: Iterator<Placed, void>[]): Generator<Placed> {
  const heads = lists.map((list) => ({ list, next: list.next().value }));
  for (;;) {
    const [latest] = heads.sort((left, right) => (right.next?.[0] ?? -1) - (left.next?.[0] ?? -1));
    if (!latest?.next) return;
    yield latest.next;
    latest.next = latest.list.next().value;
  }
}

function headOf({ tool, pattern }: PermissionKey): string {
  const name = bareTool(tool);
  return /[*?]/.test(name) ? literalHead(name) : `${name} ${literalHead(pattern)}`;
}

function tailOf({ tool, pattern }: PermissionKey): string {
  return headOf({ tool, pattern: pattern.split('').reverse().join('') });
}

/** The first of some rules that passes a test. It looks no further. */
export function firstOf(
  rules: Iterable<Placed>,
  test: (rule: PermissionRule) => boolean = () => true,
): PermissionRule | undefined {
  for (const [, rule] of rules) if (test(rule)) return rule;
  return undefined;
}
