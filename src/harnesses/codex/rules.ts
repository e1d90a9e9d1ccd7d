import { tableOf, valueAt } from '../../files/documents/value.js';
import type { Rule } from '../../model/policy.js';
import { countSequences, wordSequences } from '../../model/subject.js';
import { mcpShape } from '../common/rules/shapes.js';
import { declaredOnly, partial, serversNamed, unsupported } from '../common/rules/support.js';
import type { Entry, Provision } from '../entry.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../harness.js';
import { CONFIG, OUR_RULES } from './files.js';
import { prefixRules, type PrefixRule } from './prefix-rules.js';
import { written } from './written.js';

const DECISIONS = { deny: 'forbidden', ask: 'prompt' };

/** A hand-written rule with more ways to match than this is not compared with the policy's. */
const MAX_SEQUENCES = 4096;

export const rules: RuleDialect = {
  compiler: (context) => (rule) => {
    const { subject } = rule;
    if (subject.kind === 'mcp') return mcpRule(rule, subject, context);
    if (subject.kind !== 'command') {
      return unsupported(
        "Codex limits paths only through a permission profile, which replaces the user's sandbox mode and can widen it.",
      );
    }
    if (!subject.exact) return commandRule(rule, subject.words);
    return unsupported(
      'A Codex rule always matches a prefix, so it would stop longer commands too.',
    );
  },

  provisions: (files) => prefixRules(files).flatMap(provisionsOf),
  written,
};

function meanings(decision: string, words: string[][]): string[] {
  return wordSequences(words).map((sequence) => `${decision} ${JSON.stringify(sequence)}`);
}

function provisionsOf({ words, decision, at }: PrefixRule): Provision[] {
  if (countSequences(words) > MAX_SEQUENCES) return [];
  return meanings(decision, words).map((meaning) => ({ meaning, at }));
}

function commandRule({ effect, reason }: Rule, words: string[][]): CompiledRule {
  const decision = DECISIONS[effect];
  const call = tableOf([
    ['pattern', words.map((choices) => (choices.length === 1 ? choices.join('') : choices))],
    ['decision', decision],
    ['justification', reason],
  ]);
  return {
    support: partial(
      `prefix_rule in ${OUR_RULES}`,
      "It matches the leading words of a plain command. A later or shorter flag, `git -C app …`, `env`, `sh -c '…'`, a redirection or a `$VAR` gets past it.",
    ),
    entries: [
      {
        shape: 'item',
        file: OUR_RULES,
        path: [],
        value: { call: 'prefix_rule', arguments: call },
        meanings: meanings(decision, words),
      },
    ],
  };
}

function mcpRule(
  { effect }: Rule,
  { server, tool }: { server: string; tool: string },
  context: CompileContext,
): CompiledRule {
  const shape = mcpShape(tool);
  if (shape === 'mcp pattern') {
    return unsupported('Codex takes exact tool names only: it accepts a `*` and ignores it.');
  }
  const names = serversNamed(server, context).map(([name]) => name);
  if (names.length === 0) {
    return unsupported(
      'Codex keeps this rule inside the entry of its server, and this project gives Codex no such server.',
    );
  }

  const onlyTool = shape === 'mcp tool' ? tool : undefined;
  if (effect === 'deny') {
    return {
      support: partial(
        `${onlyTool ? 'disabled_tools' : 'enabled_tools'} in ${CONFIG}`,
        "The list replaces one of that name in the user's own config.",
        declaredOnly(server),
      ),
      entries: names.flatMap((name) => denyEntries(name, onlyTool, context)),
    };
  }
  const key = onlyTool ? ['tools', onlyTool, 'approval_mode'] : ['default_tools_approval_mode'];
  return {
    support: partial(
      `${key.at(-1)} in ${CONFIG}`,
      'With `approval_policy = "never"` and full access, the tool runs unasked.',
      declaredOnly(server),
    ),
    entries: names.map((name) => ({
      shape: 'key',
      file: CONFIG,
      path: ['mcp_servers', name, ...key],
      value: 'prompt',
    })),
  };
}

function denyEntries(server: string, tool: string | undefined, context: CompileContext): Entry[] {
  const path = ['mcp_servers', server];
  if (tool)
    return [{ shape: 'item', file: CONFIG, path: [...path, 'disabled_tools'], value: tool }];

  // A server that the team has switched off offers no tool already.
  const isStated = context.policy.servers.some(({ name }) => name === server);
  const isOff = valueAt(context.files.value(CONFIG), [...path, 'enabled']) === false;
  if (isOff && !isStated) return [];
  return [{ shape: 'key', file: CONFIG, path: [...path, 'enabled_tools'], value: [] }];
}
