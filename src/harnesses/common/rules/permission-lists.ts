import type { Effect } from '../../../model/rule.js';
import type { HarnessFiles } from '../../config-file.js';
import type { ItemEntry } from '../../entry.js';
import { toolAndContent, type Permission } from './native-subject.js';
import { rulesInList, type NativeEffect, type WrittenRule } from './reading.js';

// Several harnesses keep rules as `Tool(content)` strings, in lists under `permissions`.

export type ListedRule = WrittenRule & Permission;

/** The rules of the lists that are named for these effects, each taken apart. */
export function listedRules(
  files: HarnessFiles,
  file: string,
  effects: NativeEffect[] = ['deny', 'ask', 'allow'],
): ListedRule[] {
  const apart = files.all.find(({ path }) => path === file)?.spec.personal ? 'personal' : undefined;
  return effects
    .flatMap((effect) => rulesInList(files, { file, path: ['permissions', effect] }, effect))
    .map(({ effect, spelling, at }) => {
      const { tool, content } = toolAndContent(spelling);
      return { effect, spelling, at, apart, tool, content };
    });
}

/** `normal` is one spelling for all the rules that the harness reads alike. */
export function listMeanings(effect: NativeEffect, normal: string): string[] {
  return [`${effect} ${normal}`];
}

export function listEntry(file: string, effect: Effect, value: string, normal = value): ItemEntry {
  const meanings = listMeanings(effect, normal);
  return { shape: 'item', file, path: ['permissions', effect], value, meanings };
}

/** A path rule, respelt so that its path may start in any folder. */
export function listedAtAnyDepth(spelling: string): string {
  return spelling.replace(/\((?:\.?\/)?/, '(**/');
}
