import { groupBy } from '../../lib/collections/group-by.js';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import {
  isTable,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import type { HarnessFiles } from '../config-file.js';
import { CONFIGS } from './files.js';
import { covers, matches, normalisePattern, overlap } from './patterns.js';

export type Action = 'allow' | 'ask' | 'deny';

/** One line of the merged `permission` table. The last line that matches a call decides it. */
export interface PermissionRule {
  /** A pattern over tool names, such as `bash`, `bash *`, `github_*` or `*`. */
  tool: string;
  /** A pattern over the command or path, normalised. */
  pattern: string;
  action: Action;
  at: Place;
}

/** The calls that a rule is about. */
export type Reach = Pick<PermissionRule, 'tool' | 'pattern'>;

/** A table that may hold `permission` and `tools`: a config file's root, or an agent. */
export interface Layer {
  file: string;
  path: KeyPath;
  value: Value | undefined;
}

type Merged = Map<string, PermissionRule | Map<string, PermissionRule>>;

const STRICTNESS: Record<Action, number> = { allow: 0, ask: 1, deny: 2 };
export const EDITING_TOOLS = ['write', 'edit', 'patch', 'multiedit'];

/** The project's rules, in the order in which OpenCode goes through them. */
export const ruleset = rememberedFor((files: HarnessFiles): PermissionRule[] =>
  mergedRules(CONFIGS.map((file) => ({ file, path: [], value: files.value(file) }))),
);

/** Layers are merged deeply, and a key stays in the position where it first appeared. */
export function mergedRules(layers: Layer[]): PermissionRule[] {
  const merged: Merged = new Map();
  for (const layer of layers) mergeToolSwitches(merged, layer);
  for (const layer of layers) mergePermissions(merged, layer);
  return [...merged.values()].flatMap((item) => (item instanceof Map ? [...item.values()] : item));
}

function mergeToolSwitches(merged: Merged, { file, path, value }: Layer): void {
  for (const [name, isOn] of pairsOf(valueAt(value, ['tools']))) {
    const tool = EDITING_TOOLS.includes(name) ? 'edit' : name;
    const at = { file, path: [...path, 'tools', name] };
    merged.set(tool, { tool, pattern: '*', action: isOn ? 'allow' : 'deny', at });
  }
}

function mergePermissions(merged: Merged, { file, path, value }: Layer): void {
  const at = (...keys: string[]): Place => ({ file, path: [...path, 'permission', ...keys] });
  const permission = valueAt(value, ['permission']);
  if (isAction(permission)) {
    merged.set('*', { tool: '*', pattern: '*', action: permission, at: at() });
  }

  for (const [tool, stated] of pairsOf(permission)) {
    if (isAction(stated)) merged.set(tool, { tool, pattern: '*', action: stated, at: at(tool) });
    if (!isTable(stated)) continue;

    const earlier = merged.get(tool);
    const patterns = earlier instanceof Map ? earlier : new Map<string, PermissionRule>();
    for (const [key, action] of Object.entries(stated)) {
      if (!isAction(action)) continue;
      patterns.set(key, { tool, pattern: normalisePattern(key), action, at: at(tool, key) });
    }
    merged.set(tool, patterns);
  }
}

function isAction(value: Value | undefined): value is Action {
  return value === 'allow' || value === 'ask' || value === 'deny';
}

export function isSofter(action: Action, than: Action): boolean {
  return STRICTNESS[action] < STRICTNESS[than];
}

/** Whether some call matches both rules. */
export function rulesOverlap(left: Reach, right: Reach): boolean {
  return overlap(left.pattern, right.pattern) && toolsOverlap(left.tool, right.tool);
}

/** Whether every call that matches `narrow` matches `wide`. */
export function takesIn(wide: Reach, narrow: Reach): boolean {
  return covers(bareTool(wide.tool), bareTool(narrow.tool)) && covers(wide.pattern, narrow.pattern);
}

/** No tool's name holds a space, so the closing ` *` of a key adds nothing to it. */
export function bareTool(key: string): string {
  return normalisePattern(key.endsWith(' *') ? key.slice(0, -2) : key);
}

function toolsOverlap(left: string, right: string): boolean {
  const [one, other] = [bareTool(left), bareTool(right)];
  return one.includes('*') ? overlap(one, other) : matches(other, one);
}

/** Prepares to list, last first, the rules past a position that could share a call with a rule. */
export function ruleIndex(
  rules: PermissionRule[],
): (rule: Reach, after?: number) => PermissionRule[] {
  // Patterns such as `*.pem` all start alike, so they are told apart by how they end.
  const groups = groupBy(rules.entries(), ([, { pattern }]) => /^\*.*[^*?]$/s.test(pattern));
  const byTail = prefixIndex(groups.get(true) ?? [], ([, rule]) => tailOf(rule));
  const byHead = prefixIndex(groups.get(false) ?? [], ([, rule]) => headOf(rule));
  return (rule, after = -1) =>
    byHead
      .related(headOf(rule))
      .concat(groups.has(true) ? byTail.related(tailOf(rule)) : [])
      .filter(([position]) => position > after)
      .sort(([left], [right]) => right - left)
      .map(([, other]) => other);
}

function headOf({ tool, pattern }: Reach): string {
  const name = bareTool(tool);
  return /[*?]/.test(name) ? literalHead(name) : `${name} ${literalHead(pattern)}`;
}

function tailOf({ tool, pattern }: Reach): string {
  return headOf({ tool, pattern: pattern.split('').reverse().join('') });
}

/** For each rule that is softened in whole or in part, the last later rule that does it. */
export const defeats = rememberedFor((rules: PermissionRule[]) => {
  const [lastAllow, lastAsk] = [lastSoftening(rules, 'allow'), lastSoftening(rules, 'ask')];
  const found = new Map<PermissionRule, PermissionRule>();
  rules.forEach((rule, position) => {
    const winner = lastAllow(rule, position) ?? lastAsk(rule, position);
    if (winner) found.set(rule, winner);
  });
  return found;
});

function lastSoftening(
  rules: PermissionRule[],
  action: Action,
): (rule: PermissionRule, position: number) => PermissionRule | undefined {
  const candidates = rules.filter((rule) => rule.action === action);
  const related = ruleIndex(candidates);
  let passed = 0;
  const passedAt = rules.map((rule) => (rule.action === action ? ++passed : passed));

  return (rule, position) => {
    const before = passedAt[position] ?? 0;
    if (before === candidates.length || !isSofter(action, rule.action)) return undefined;
    return related(rule, before - 1).find((other) => rulesOverlap(rule, other));
  };
}

/** A rule as a message shows it, such as `bash: git push *`. */
export function spellRule({ tool, pattern, at }: PermissionRule): string {
  const key = String(at.path?.at(-1));
  return pattern === '*' ? bareTool(tool) : `${bareTool(tool)}: ${key}`;
}
