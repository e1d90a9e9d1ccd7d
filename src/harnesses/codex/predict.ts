import { posix } from 'node:path';
import { pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import { ignoreList, type IgnoreLine, type IgnoreList } from '../../lib/matching/ignore-list.js';
import { pathWithin, strictest, type Predictor, type Ruling } from '../common/prediction/model.js';
import { switchesAt } from '../common/prediction/server-switches.js';
import { shortlist } from '../../lib/matching/shortlist.js';
import { effectiveFiles, isRejected, type HarnessFiles } from '../config-file.js';
import { CONFIG } from './files.js';
import { commandsSeen, removesByForce } from './predict-shell.js';
import { isOpenedRulesFile, prefixRules, type PrefixRule } from './prefix-rules.js';

const EFFECTS: Record<string, Ruling['effect']> = { forbidden: 'deny', prompt: 'ask' };

const FORCED_REMOVAL: Ruling = { effect: 'ask', spelling: 'Codex asks before any `rm -f`.' };

export const predict: Predictor = (files, site) => {
  const config = effectiveFiles(files).find(({ path }) => path === CONFIG)?.document?.value;
  const onScript = scriptJudge(files);
  const [hidden, readOnly] = [profilePaths(config, 'deny'), profilePaths(config, 'read')];

  return (call) => {
    if (call.kind === 'command') return onScript(call.script);
    if (call.kind === 'mcp') return onTool(config, call.server, call.tool);

    const path = pathWithin(site.root, posix.resolve(site.root, call.path)) ?? '';
    if (call.kind === 'edit') return hidden(path) ?? readOnly(path);
    // Codex has no tool for reading, and uses the shell.
    return hidden(path) ?? onScript(`cat '${call.path.replaceAll("'", `'"'"'`)}'`);
  };
};

function scriptJudge(files: HarnessFiles): (script: string) => Ruling | undefined {
  const isBroken = files.all.filter(isOpenedRulesFile).some(isRejected);
  // One bad file takes the rules of the good ones with it.
  const candidates = shortlist(isBroken ? [] : prefixRules(files), ({ words }) =>
    words.flatMap((choices) => (choices.length === 1 ? choices : [])),
  );

  const onWords = (words: string[]): Ruling[] =>
    candidates(words.join(' '))
      .filter((rule) => startsWith(words, rule.words))
      .map(rulingOf);
  const onCommand = ([program = '', ...args]: string[]): Ruling[] => {
    const asTyped = onWords([program, ...args]);
    return asTyped.length > 0 ? asTyped : onWords([posix.basename(program), ...args]);
  };

  return (script) => {
    const ruling = strictest(commandsSeen(script).flatMap(onCommand));
    if (ruling) return ruling.effect === 'allow' ? undefined : ruling;
    return removesByForce(script) ? FORCED_REMOVAL : undefined;
  };
}

function startsWith(words: string[], pattern: string[][]): boolean {
  return (
    pattern.length <= words.length &&
    pattern.every((choices, index) => choices.includes(words[index] ?? ''))
  );
}

function rulingOf({ words, decision, justification, at }: PrefixRule): Ruling {
  const spelling = `${decision}: ${words.map((choices) => choices.join('|')).join(' ')}`;
  return { effect: EFFECTS[decision] ?? 'allow', spelling, reason: justification, at };
}

function onTool(config: Value | undefined, server: string, tool: string): Ruling | undefined {
  const entry = switchesAt(config, CONFIG, ['mcp_servers', server]);
  const withheld =
    entry.set('enabled', false) ??
    entry.barring('disabled_tools', tool) ??
    entry.limiting('enabled_tools', tool);
  if (withheld) return withheld;

  const own = ['tools', tool, 'approval_mode'];
  const keys = entry.value(...own) === undefined ? ['default_tools_approval_mode'] : own;
  if (entry.value(...keys) !== 'prompt') return undefined;
  return { effect: 'ask', spelling: `${keys.join('.')}: prompt`, at: entry.place(...keys) };
}

/** The paths of the project's permission profile. A patch to a `read` path prompts. */
function profilePaths(config: Value | undefined, access: 'deny' | 'read'): IgnoreList<Ruling> {
  const profile = valueAt(config, ['default_permissions']);
  if (typeof profile !== 'string') return () => undefined;

  const table = ['permissions', profile, 'filesystem', ':workspace_roots'];
  const lines = pairsOf(valueAt(config, table))
    .filter(([, stated]) => stated === access)
    .map(([pattern]): IgnoreLine<Ruling> => ({
      pattern: `/${pattern}`,
      ruling: {
        effect: access === 'deny' ? 'deny' : 'ask',
        spelling: `${pattern}: ${access}`,
        at: { file: CONFIG, path: [...table, pattern] },
      },
    }));
  return ignoreList(lines);
}
