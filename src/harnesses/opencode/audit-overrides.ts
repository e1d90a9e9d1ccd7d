import { groupBy } from '../../lib/collections/group-by.js';
import { once } from '../../lib/collections/remembered.js';
import { placeKey } from '../../files/documents/place.js';
import type { AuditContext, Override } from '../common/audit/model.js';
import { isSofter, type Loss } from '../common/rules/precedence.js';
import type { HarnessFiles } from '../config-file.js';
import { agentRules } from './agents.js';
import { CONFIGS, UP_TO_OURS } from './files.js';
import { defeats } from './precedence.js';
import { firstOf, ruleIndex, takesIn } from './rule-index.js';
import { ruleFault } from './rule-faults.js';
import {
  configLayers,
  mergedRules,
  ruleset,
  spellRule,
  type ConfigLayer,
  type PermissionRule,
} from './ruleset.js';

const LAST_WINS = 'The last rule that matches a call decides it.';

export function overrides(context: AuditContext): Override[] {
  const layers = configLayers(CONFIGS, (file) => context.files.value(file));
  const rules = ruleset(context.files);
  const lost = [...laterLosses(rules), ...replacedLosses(layers, rules)];

  const isLost = new Set(lost.filter(({ whole }) => whole).map(({ rule }) => keyOf(rule)));
  const stands = (rule: PermissionRule): boolean => isRestriction(rule) && !isLost.has(keyOf(rule));
  // Only an agent or a subfolder with rules of its own needs the list, and most projects have none.
  const standing = once(() => rules.filter(stands));
  const local = rules.some(stands)
    ? [...agentOverrides(context.files, standing), ...nestedOverrides(context, layers, standing)]
    : [];
  return [
    ...lost.map((loss) =>
      override(
        loss,
        'This rule',
        `${LAST_WINS} A key keeps the position that it has in the first file to use it.`,
        'Move the broader rule above the narrower one, or remove it.',
      ),
    ),
    ...[...local, ...lossesWithinAgents(context.files)].map((found) => ({ ...found, local: true })),
  ];
}

function override(
  { rule, to, whole }: Loss<PermissionRule>,
  cause: string,
  reason: string,
  repair: string,
): Override {
  const defeated = { spelling: spellRule(rule), at: rule.at };
  return {
    at: to.at,
    cause,
    reason,
    repair,
    defeated,
    deliberate: !whole,
    mendable: UP_TO_OURS.includes(to.at.file),
  };
}

function keyOf({ at }: PermissionRule): string {
  return placeKey(at);
}

function isRestriction(rule: PermissionRule): boolean {
  return rule.effect !== 'allow' && !ruleFault(rule);
}

/** Prepares to tell what those of these rules that are past a position do to a rule. */
function lossFinder(
  rules: PermissionRule[],
): (rule: PermissionRule, after?: number) => Loss<PermissionRule>[] {
  const all = ruleIndex(rules);
  const softerThan = {
    deny: ruleIndex(rules, ({ effect }) => effect !== 'deny'),
    ask: ruleIndex(rules, ({ effect }) => effect === 'allow'),
  };
  return (rule, after) => {
    if (rule.effect === 'allow') return [];
    const [position = after, decider] = all.lastCover(rule, after) ?? [];
    if (decider && isSofter(decider.effect, rule.effect))
      return [{ rule, to: decider, whole: true }];
    const to = firstOf(softerThan[rule.effect].overlapping(rule, position));
    return to ? [{ rule, to, whole: false }] : [];
  };
}

function laterLosses(rules: PermissionRule[]): Loss<PermissionRule>[] {
  const softened = defeats(rules);
  if (softened.size === 0) return [];
  const lossOf = lossFinder(rules);
  return rules.flatMap((rule, position) =>
    softened.has(rule) && isRestriction(rule) ? lossOf(rule, position) : [],
  );
}

/** A later file's value takes the place of an earlier one's, a table that of a string included. */
function replacedLosses(layers: ConfigLayer[], merged: PermissionRule[]): Loss<PermissionRule>[] {
  if (layers.length < 2) return [];
  const kept = new Set(merged.map(keyOf));
  const byTool = groupBy(merged, ({ tool }) => tool);
  const index = ruleIndex(merged);
  return layers
    .flatMap((layer) => mergedRules([layer]))
    .filter((rule) => isRestriction(rule) && !kept.has(keyOf(rule)))
    .flatMap((rule): Loss<PermissionRule>[] => {
      const [, decider] = index.lastCover(rule) ?? [];
      if (decider && !isSofter(decider.effect, rule.effect)) return [];
      const to = decider?.tool === rule.tool ? decider : byTool.get(rule.tool)?.[0];
      return to ? [{ rule, to, whole: true }] : [];
    });
}

function lossesWithinAgents(files: HarnessFiles): Override[] {
  return agentRules(files).flatMap(({ agent, rules }) =>
    laterLosses(rules)
      .filter(({ whole }) => whole)
      .map((loss): Override => ({
        ...override(
          loss,
          `This rule of the agent \`${agent}\``,
          LAST_WINS,
          'Move the broader rule above the narrower one, or remove it.',
        ),
        since: '1.1.0',
      })),
  );
}

function agentOverrides(files: HarnessFiles, standing: () => PermissionRule[]): Override[] {
  const shared = once(() => ruleIndex(standing()));
  return agentRules(files).flatMap(({ agent, rules }) => {
    const lossOf = lossFinder(rules);
    const touched = new Set(
      rules
        .filter(({ effect }) => effect !== 'deny')
        .flatMap((rule) => [...shared().overlapping(rule)]),
    );
    return (
      [...touched]
        .sort(([left], [right]) => left - right)
        .flatMap(([, rule]) => lossOf(rule))
        // A default for a whole tool, or the very same pattern, is lifted for one agent on purpose.
        .map((loss) => ({
          ...loss,
          whole: loss.whole && loss.rule.pattern !== '*' && !takesIn(loss.rule, loss.to),
        }))
        .map((loss) =>
          override(
            loss,
            `This rule of the agent \`${agent}\``,
            `An agent's own rules come after the project's. ${LAST_WINS}`,
            "Narrow it, or repeat the project's rules after it.",
          ),
        )
    );
  });
}

function nestedOverrides(
  context: AuditContext,
  root: ConfigLayer[],
  standing: () => PermissionRule[],
): Override[] {
  const stood = once(() => new Set(standing().map(keyOf)));
  return context.subfolders(CONFIGS).flatMap((folder) => {
    const paths = CONFIGS.map((file) => `${folder}/${file}`);
    const nested = configLayers(paths, (file) => context.read(file, 'json'));
    if (nested.length === 0) return [];

    // The plain files are merged from the root down, and then the `.opencode` folders back up.
    const isPlain = ({ file }: ConfigLayer): boolean => !file.includes('.opencode/');
    const layers = [...root.filter(isPlain), ...nested, ...root.filter((layer) => !isPlain(layer))];
    const rules = mergedRules(layers);
    return [...laterLosses(rules), ...replacedLosses(layers, rules)]
      .filter(({ rule, to }) => stood().has(keyOf(rule)) && paths.includes(to.at.file))
      .map((loss) =>
        override(
          loss,
          'This rule',
          `For a session started in ${folder}, it is merged into the root's rules. ${LAST_WINS}`,
          "Narrow it, or repeat the root's rules after it.",
        ),
      );
  });
}
