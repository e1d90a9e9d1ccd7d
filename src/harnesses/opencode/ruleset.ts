import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import {
  isTable,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import type { NativeEffect } from '../common/rules/reading.js';
import type { HarnessFiles } from '../config-file.js';
import { CONFIGS } from './files.js';
import { normalisePattern } from './patterns.js';

/** One line of the merged `permission` table. The last line that matches a call decides it. */
export interface PermissionRule {
  /** A pattern over tool names, such as `bash`, `bash *`, `github_*` or `*`. */
  tool: string;
  /** A pattern over the command or path, normalised. */
  pattern: string;
  effect: NativeEffect;
  at: Place;
}

/** The calls that a rule is about. */
export type PermissionKey = Pick<PermissionRule, 'tool' | 'pattern'>;

/** A table that may hold `permission` and `tools`: a config file's root, or an agent. */
export interface ConfigLayer {
  file: string;
  path: KeyPath;
  value: Value | undefined;
}

type Merged = Map<string, PermissionRule | Map<string, PermissionRule>>;

export const EDITING_TOOLS = ['write', 'edit', 'patch', 'multiedit'];

/** The project's rules, in the order in which OpenCode goes through them. */
export const ruleset = rememberedFor((files: HarnessFiles): PermissionRule[] =>
  mergedRules(configLayers(CONFIGS, (file) => files.value(file))),
);

/** Those of the config files that exist. */
export function configLayers(
  paths: string[],
  read: (file: string) => Value | undefined,
): ConfigLayer[] {
  return paths
    .map((file) => ({ file, path: [], value: read(file) }))
    .filter(({ value }) => value !== undefined);
}

/** Layers are merged deeply, and a key stays in the position where it first appeared. */
export function mergedRules(layers: ConfigLayer[]): PermissionRule[] {
  const merged: Merged = new Map();
  for (const layer of layers) mergeToolSwitches(merged, layer);
  for (const layer of layers) mergePermissions(merged, layer);
  return [...merged.values()].flatMap((item) => (item instanceof Map ? [...item.values()] : item));
}

function mergeToolSwitches(merged: Merged, { file, path, value }: ConfigLayer): void {
  for (const [name, isOn] of pairsOf(valueAt(value, ['tools']))) {
    const tool = EDITING_TOOLS.includes(name) ? 'edit' : name;
    const at = { file, path: [...path, 'tools', name] };
    merged.set(tool, { tool, pattern: '*', effect: isOn ? 'allow' : 'deny', at });
  }
}

function mergePermissions(merged: Merged, { file, path, value }: ConfigLayer): void {
  const at = (...keys: string[]): Place => ({ file, path: [...path, 'permission', ...keys] });
  const permission = valueAt(value, ['permission']);
  if (isEffect(permission)) {
    merged.set('*', { tool: '*', pattern: '*', effect: permission, at: at() });
  }

  for (const [tool, stated] of pairsOf(permission)) {
    if (isEffect(stated)) merged.set(tool, { tool, pattern: '*', effect: stated, at: at(tool) });
    if (!isTable(stated)) continue;

    const earlier = merged.get(tool);
    const patterns = earlier instanceof Map ? earlier : new Map<string, PermissionRule>();
    for (const [key, effect] of Object.entries(stated)) {
      if (!isEffect(effect)) continue;
      patterns.set(key, { tool, pattern: normalisePattern(key), effect, at: at(tool, key) });
    }
    merged.set(tool, patterns);
  }
}

function isEffect(value: Value | undefined): value is NativeEffect {
  return value === 'allow' || value === 'ask' || value === 'deny';
}

/** No tool's name holds a space, so the closing ` *` of a key adds nothing to it. */
export function bareTool(key: string): string {
  return normalisePattern(key.endsWith(' *') ? key.slice(0, -2) : key);
}

/** A rule as a message shows it, such as `bash: git push *`. */
export function spellRule({ tool, pattern, at }: PermissionRule): string {
  const key = String(at.path?.at(-1));
  return pattern === '*' ? bareTool(tool) : `${bareTool(tool)}: ${key}`;
}
