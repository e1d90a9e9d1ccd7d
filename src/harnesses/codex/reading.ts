import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Place } from '../../files/documents/model.js';
import {
  itemsOf,
  oneOrMore,
  pairsOf,
  stringAt,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import { countSequences, wordSequences } from '../../model/subject.js';
import {
  globSubject,
  mcpSubject,
  nearPattern,
  wordsSubject,
} from '../common/rules/native-subject.js';
import {
  nativeRule,
  type NativeEffect,
  type NativeRule,
  type RuleSense,
} from '../common/rules/reading.js';
import { excludedTools } from '../common/rules/tool-lists.js';
import { serverEntries, type ServerEntry } from '../common/servers/tables.js';
import { effectiveFiles, type HarnessFiles, type LoadedFile } from '../config-file.js';
import { CONFIG } from './files.js';
import { allowFault, patternFault, spellPattern } from './patterns.js';
import { selectedProfiles } from './profiles.js';
import { servers } from './servers.js';

/** A `prefix_rule(...)` call of a loaded .rules file. */
export interface PrefixRule extends NativeRule {
  /** Each word with its alternatives. */
  words: string[][];
}

/** A path of the permission profile that the project selects, or of one that it extends. */
export interface ProfilePath {
  glob: string;
  access: Value;
  isInherited: boolean;
  at: Place;
}

export const DECISIONS = { deny: 'forbidden', ask: 'prompt', allow: 'allow' };

const APPROVAL_MODES = new Map<Value | undefined, NativeEffect>([
  ['prompt', 'ask'],
  ['approve', 'allow'],
]);

const LITERAL_STAR = {
  why: 'a `*` is literal',
  repair: 'Name each tool, or set `default_tools_approval_mode = "prompt"`.',
};

/** A hand-written rule with more ways to match than this is not compared with the policy's. */
const MAX_SEQUENCES = 4096;

export function parse(files: HarnessFiles): NativeRule[] {
  return [...prefixRules(files), ...toolRules(files), ...pathRules(files)];
}

/** Codex passes over a .rules file that is a link, without a word. */
export function isOpenedRulesFile({ spec, linked }: LoadedFile): boolean {
  return spec.format === 'starlark' && !linked;
}

export const prefixRules = rememberedFor((files: HarnessFiles): PrefixRule[] => {
  const loaded = effectiveFiles(files).filter(isOpenedRulesFile);
  return loaded.flatMap(({ path: file, document }) =>
    itemsOf(document?.value).flatMap((call, index) =>
      valueAt(call, ['call']) === 'prefix_rule' ? [readCall(call, { file, path: [index] })] : [],
    ),
  );
});

function readCall(call: Value, at: Place): PrefixRule {
  const argument = (name: string): Value | undefined => valueAt(call, ['arguments', name]);
  const words = itemsOf(argument('pattern')).map(oneOrMore);
  const decision = argument('decision');
  const effect = (['deny', 'ask'] as const).find((one) => DECISIONS[one] === decision) ?? 'allow';
  const reason = stringAt(call, ['arguments', 'justification']);

  const sense = (): RuleSense => {
    const fault = effect === 'allow' ? allowFault(reason) : patternFault(words);
    return fault ? { fault } : { subject: wordsSubject(words, false) };
  };
  const meanings = (): string[] =>
    countSequences(words) > MAX_SEQUENCES ? [] : prefixMeanings(effect, words);
  const rule = nativeRule({ effect, spelling: spellPattern(words), reason, at }, sense, meanings);
  return Object.assign(rule, { words });
}

export function prefixMeanings(effect: NativeEffect, words: string[][]): string[] {
  return wordSequences(words).map((sequence) => `${effect} ${JSON.stringify(sequence)}`);
}

/** The rules inside the entries of servers. */
export const toolRules = rememberedFor((files: HarnessFiles): NativeRule[] =>
  serverEntries(servers, files).flatMap((entry) => [
    ...excludedTools(files, entry, 'disabled_tools'),
    ...switchRules(entry),
  ]),
);

function switchRules({ server, entry, file, path }: ServerEntry): NativeRule[] {
  const rule = (effect: NativeEffect, tool: string | undefined, ...keys: KeyPath): NativeRule => {
    const spelling = `${server}.${keys[0]}${tool ? `: ${tool}` : ''}`;
    return nativeRule({ effect, spelling, server, at: { file, path: [...path, ...keys] } }, () =>
      tool?.includes('*') ? { fault: LITERAL_STAR } : { subject: mcpSubject(server, tool ?? '*') },
    );
  };
  const approval = (tool: string | undefined, ...keys: KeyPath): NativeRule[] => {
    const effect = APPROVAL_MODES.get(valueAt(entry, keys));
    return effect ? [rule(effect, tool, ...keys)] : [];
  };

  const enabled = valueAt(entry, ['enabled_tools']);
  const offersNone = Array.isArray(enabled) && enabled.length === 0;
  return [
    ...(offersNone ? [rule('deny', undefined, 'enabled_tools')] : []),
    ...approval(undefined, 'default_tools_approval_mode'),
    ...pairsOf(valueAt(entry, ['tools'])).flatMap(([tool]) =>
      approval(tool, 'tools', tool, 'approval_mode'),
    ),
  ];
}

export function isServerDefault({ at }: NativeRule): boolean {
  return at.path?.at(-1) === 'default_tools_approval_mode';
}

/** A profile settles a path for those that it extends. */
export const profilePaths = rememberedFor((files: HarnessFiles): ProfilePath[] => {
  const config = files.value(CONFIG);
  const settled = new Map<string, ProfilePath>();
  for (const [depth, profile] of selectedProfiles(config).entries()) {
    const path = ['permissions', profile, 'filesystem', ':workspace_roots'];
    for (const [glob, access] of pairsOf(valueAt(config, path))) {
      const at = { file: CONFIG, path: [...path, glob] };
      if (!settled.has(glob)) settled.set(glob, { glob, access, isInherited: depth > 0, at });
    }
  }
  return [...settled.values()];
});

export function pathRules(files: HarnessFiles): NativeRule[] {
  return profilePaths(files)
    .filter(({ access }) => access === 'deny' || access === 'none')
    .map(({ glob, at }) =>
      nativeRule({ effect: 'deny', spelling: glob, at }, () => ({
        subject: globSubject('read', glob),
        near: nearPattern('read', glob),
      })),
    );
}
