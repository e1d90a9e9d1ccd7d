import { groupBy } from '../../lib/collections/group-by.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import { isTable, pairsOf, valueAt } from '../../files/documents/value.js';
import type { Effect } from '../../model/rule.js';
import type { HarnessFiles, LoadedFile } from '../config-file.js';
import { OUR_CONFIG, UP_TO_OURS } from './files.js';
import { ruleIndex, type RuleIndex } from './rule-index.js';
import {
  mergedRules,
  type ConfigLayer,
  type PermissionKey,
  type PermissionRule,
} from './ruleset.js';

/** OpenCode puts an agent's own rules after the project's, so any allow among them wins. */
export interface AgentRules {
  agent: string;
  layers: ConfigLayer[];
  rules: PermissionRule[];
}

export const agentRules = rememberedFor((files: HarnessFiles): AgentRules[] =>
  [...groupBy(files.all.flatMap(agentsIn), ({ agent }) => agent)]
    .filter(([, layers]) => !layers.some(({ value }) => valueAt(value, ['disable']) === true))
    .map(([agent, layers]) => ({ agent, layers, rules: mergedRules(layers) })),
);

function agentsIn({ path: file, spec, document }: LoadedFile): (ConfigLayer & { agent: string })[] {
  if (spec.format === 'frontmatter') {
    const agent = file.replace(/^\.opencode\/\w+\/|\.md$/g, '');
    return [{ agent, file, path: [], value: document?.value }];
  }
  return ['agent', 'mode'].flatMap((key) =>
    pairsOf(valueAt(document?.value, [key])).map(([agent, value]) => ({
      agent,
      file,
      path: [key, agent],
      value,
    })),
  );
}

/**
 * Prepares to name the agents that lift a rule, and in which repeating it in our file restores it.
 * `isOurs` picks out the repetitions that are already there.
 */
export function liftingAgents(
  files: HarnessFiles,
  isOurs: (rule: PermissionRule) => boolean,
): (effect: Effect, target: PermissionKey) => string[] {
  const agents = agentRules(files)
    .filter(({ layers }) => layers.every(canBeFollowed))
    .map(({ agent, rules }) => ({
      agent,
      own: ruleIndex(rules, (rule) => !isOurs(rule)),
    }));

  return (effect, target) =>
    agents.filter(({ own }) => needsRepeating(effect, target, own)).map(({ agent }) => agent);
}

/** Markdown, `mode` and the .jsonc twin are merged after our file, and would win again. */
function canBeFollowed({ file, path, value }: ConfigLayer): boolean {
  const hasRoom = file !== OUR_CONFIG || isTable(valueAt(value, ['permission']) ?? {});
  return UP_TO_OURS.includes(file) && path[0] === 'agent' && hasRoom;
}

function needsRepeating(effect: Effect, target: PermissionKey, own: RuleIndex): boolean {
  const [decider] = own.lastCover(target) ?? [];
  const deciding = Array.from(own.overlapping(target, (decider ?? 0) - 1), ([, rule]) => rule);
  if (effect === 'deny') return deciding.some(({ effect }) => effect !== 'deny');

  // An ask would soften any deny that it meets, so it is repeated only where none is left.
  const effects = deciding.map(({ effect }) => effect);
  return decider !== undefined && effects.includes('allow') && !effects.includes('deny');
}
