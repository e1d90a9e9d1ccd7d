import { itemsOf, valueAt, type KeyPath, type Value } from '../../../files/documents/value.js';
import type { Effect } from '../../../model/policy.js';
import type { ItemEntry, Provision } from '../../entry.js';

/**
 * Rules kept as strings in `permissions.deny` and `permissions.ask`, a layout that several
 * harnesses share. `normalise` gives one spelling to rules that the harness reads alike.
 */
export interface PermissionLists {
  file: string;
  normalise(rule: string): string;
}

export interface ListedRule {
  effect: Effect;
  rule: string;
  path: KeyPath;
}

export function listEntry(lists: PermissionLists, effect: Effect, rule: string): ItemEntry {
  return {
    shape: 'item',
    file: lists.file,
    path: ['permissions', effect],
    value: rule,
    meanings: [`${effect} ${lists.normalise(rule)}`],
  };
}

export function listedRules(settings: Value | undefined): ListedRule[] {
  return (['deny', 'ask'] as const).flatMap((effect) =>
    itemsOf(valueAt(settings, ['permissions', effect])).flatMap((rule, index) =>
      typeof rule === 'string' ? [{ effect, rule, path: ['permissions', effect, index] }] : [],
    ),
  );
}

export function listProvisions(lists: PermissionLists, rules: ListedRule[]): Provision[] {
  return rules.map(({ effect, rule, path }) => ({
    meaning: `${effect} ${lists.normalise(rule)}`,
    at: { file: lists.file, path },
  }));
}
