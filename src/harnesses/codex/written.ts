import { pairsOf, valueAt, type KeyPath } from '../../files/documents/value.js';
import type { Effect } from '../../model/policy.js';
import { serverEntries, type ServerEntry } from '../common/audit/keys.js';
import { globSubject, mcpSubject, wordsSubject } from '../common/rules/native-subject.js';
import { excludedTools } from '../common/rules/tool-lists.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { CONFIG } from './files.js';
import { prefixRules } from './prefix-rules.js';
import { selectedProfiles } from './profiles.js';
import { patternFault, spellPattern } from './rule-faults.js';
import { servers } from './servers.js';

const EFFECTS = new Map<string, Effect>([
  ['forbidden', 'deny'],
  ['prompt', 'ask'],
]);

export function written(files: HarnessFiles): NativeRule[] {
  return [
    ...commandRules(files),
    ...serverEntries(files, servers.tables(files)).flatMap(toolRules),
    ...pathRules(files),
  ];
}

export function commandRules(files: HarnessFiles): NativeRule[] {
  return prefixRules(files).flatMap(({ words, decision, justification, at }) => {
    const effect = EFFECTS.get(decision);
    if (!effect) return [];
    const subject = patternFault(words) ? undefined : wordsSubject(words, false);
    return { effect, subject, spelling: spellPattern(words), reason: justification, at };
  });
}

export function toolRules(declared: ServerEntry): NativeRule[] {
  const { server, entry, file, path } = declared;
  const rule = (effect: Effect, tool: string | undefined, ...keys: KeyPath): NativeRule => ({
    effect,
    subject: tool?.includes('*') ? undefined : mcpSubject(server, tool ?? '*'),
    spelling: `${server}.${keys[0]}${tool ? `: ${tool}` : ''}`,
    at: { file, path: [...path, ...keys] },
  });

  const enabled = valueAt(entry, ['enabled_tools']);
  const asksFirst = valueAt(entry, ['default_tools_approval_mode']) === 'prompt';
  return [
    ...excludedTools([declared], 'disabled_tools'),
    ...(Array.isArray(enabled) && enabled.length === 0
      ? [rule('deny', undefined, 'enabled_tools')]
      : []),
    ...(asksFirst ? [rule('ask', undefined, 'default_tools_approval_mode')] : []),
    ...pairsOf(valueAt(entry, ['tools']))
      .filter(([, settings]) => valueAt(settings, ['approval_mode']) === 'prompt')
      .map(([tool]) => rule('ask', tool, 'tools', tool, 'approval_mode')),
  ];
}

/** The denials of the permission profile that the project selects, and of those it extends. */
export function pathRules(files: HarnessFiles): NativeRule[] {
  const config = files.value(CONFIG);
  const settled = new Set<string>();

  return selectedProfiles(config).flatMap((profile) => {
    const path = ['permissions', profile, 'filesystem', ':workspace_roots'];
    const own = pairsOf(valueAt(config, path)).filter(([glob]) => !settled.has(glob));
    for (const [glob] of own) settled.add(glob);
    return own
      .filter(([, access]) => access === 'deny' || access === 'none')
      .map(([glob]): NativeRule => ({
        effect: 'deny',
        subject: globSubject('read', glob),
        spelling: glob,
        at: { file: CONFIG, path: [...path, glob] },
      }));
  });
}
