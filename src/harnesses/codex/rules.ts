import { tableOf, valueAt } from '../../files/documents/value.js';
import type { Rule } from '../../model/rule.js';
import type { Subject } from '../../model/subject.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { mcpShape } from '../common/rules/shapes.js';
import { declaredOnly, enforcedBy, serversNamed } from '../common/rules/support.js';
import { unsupported, type Unsupported } from '../common/unsupported.js';
import type { Entry } from '../entry.js';
import { CONFIG, OUR_RULES } from './files.js';
import { predict } from './predict.js';
import { DECISIONS, parse, prefixMeanings } from './reading.js';
import { TOOL_SWITCHES } from './tools.js';

const NO_PATHS = unsupported(
  "Codex limits paths only through a permission profile, which replaces the user's sandbox mode and can widen it.",
);

export const rules: RuleDialect = {
  parse,
  spell: (context) => ({
    command: commandRule,
    read: () => NO_PATHS,
    edit: () => NO_PATHS,
    mcp: (subject, rule) => mcpRule(subject, rule, context),
    fetch: () => unsupported('Codex fetches through the shell, and its rules cannot name a host.'),
    tool: toolRule,
  }),
  modifiers: NO_MODIFIERS,
  predict,
};

function commandRule(
  { words, exact }: Subject<'command'>,
  { effect, reason }: Rule,
): CompiledRule | Unsupported {
  if (exact) {
    return unsupported(
      'A Codex rule always matches a prefix, so it would stop longer commands too.',
    );
  }
  const call = tableOf([
    ['pattern', words.map((choices) => (choices.length === 1 ? choices.join('') : choices))],
    ['decision', DECISIONS[effect]],
    ['justification', reason],
  ]);
  return {
    support: enforcedBy(
      `prefix_rule in ${OUR_RULES}`,
      "It matches the leading words of a plain command. A later or shorter flag, `git -C app …`, `env`, `sh -c '…'`, a redirection or a `$VAR` gets past it.",
    ),
    entries: [
      {
        shape: 'item',
        file: OUR_RULES,
        path: [],
        value: { call: 'prefix_rule', arguments: call },
        meanings: prefixMeanings(effect, words),
      },
    ],
  };
}

function toolRule({ name }: Subject<'tool'>, { effect }: Rule): CompiledRule | Unsupported {
  const off = TOOL_SWITCHES[name];
  if (!off) return unsupported('Codex opens pages only as part of `web_search`: deny that tool.');
  if (effect === 'ask') return unsupported('Codex can switch this tool off, but cannot ask first.');
  return {
    support: enforcedBy(
      `${off.path.join('.')} in ${CONFIG}`,
      'An option on the command line overrides it.',
      name === 'subagent' && 'It is not known to cover `multi_agent_v2`.',
    ),
    entries: [{ shape: 'key', file: CONFIG, ...off }],
  };
}

function mcpRule(
  { server, tool }: Subject<'mcp'>,
  { effect }: Rule,
  context: CompileContext,
): CompiledRule | Unsupported {
  const shape = mcpShape(tool);
  if (shape === 'mcp pattern') {
    return unsupported('Codex takes exact tool names only: it accepts a `*` and ignores it.');
  }
  const names = serversNamed(server, context).map(([name]) => name);
  if (names.length === 0) {
    return unsupported(
      "Codex keeps such a rule in the server's own settings, and this project gives Codex no such server.",
    );
  }

  const onlyTool = shape === 'mcp tool' ? tool : undefined;
  if (effect === 'deny') {
    return {
      support: enforcedBy(
        `${onlyTool ? 'disabled_tools' : 'enabled_tools'} in ${CONFIG}`,
        "The project's list of tools replaces the same list in the user's own config.",
        declaredOnly(server),
      ),
      entries: names.flatMap((name) => denyEntries(name, onlyTool, context)),
    };
  }
  const key = onlyTool ? ['tools', onlyTool, 'approval_mode'] : ['default_tools_approval_mode'];
  return {
    support: enforcedBy(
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
