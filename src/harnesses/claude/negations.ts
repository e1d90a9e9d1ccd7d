import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import type { ListedRule } from '../common/rules/permission-lists.js';
import { isAnchored } from './spelling.js';

export interface Negated {
  rule: ListedRule;
  by: ListedRule;
  /** Nothing of the rule is left. */
  whole: boolean;
}

export function isNegation(rule: string): boolean {
  return /^(?:Read|Edit)\((?:\.\/)?!/.test(rule);
}

/** As in a .gitignore, `!path` takes a path back from the unanchored rules above it in its list. */
export function negated(listed: ListedRule[]): Negated[] {
  const paths = listed
    .filter(({ rule }) => /^(?:Read|Edit)\(/.test(rule) && !isAnchored(rule))
    .map((item, position) => ({ item, position, pattern: comparable(item) }));
  const negations = prefixIndex(
    paths.filter(({ item }) => isNegation(item.rule)),
    ({ pattern }) => literalHead(pattern),
  );

  return paths.flatMap(({ item, position, pattern }): Negated[] => {
    if (isNegation(item.rule)) return [];
    const later = negations.related(literalHead(pattern)).filter((it) => it.position > position);
    const whole = later.find((negation) => matchesWildcard(negation.pattern, pattern));
    const found = whole ?? later.find((negation) => matchesWildcard(pattern, negation.pattern));
    return found ? [{ rule: item, by: found.item, whole: whole !== undefined }] : [];
  });
}

/** The list and tool lead the pattern, so that only rules which share both can match. */
function comparable({ effect, rule }: ListedRule): string {
  const { tool, content = '' } = toolAndContent(rule);
  return `${effect} ${tool} ${content.replace(/^(?:\.\/)?!?(?:\*\*\/)?/, '')}`;
}
