import type { Place } from '../../files/documents/model.js';
import { oneOrMore, pairsOf, stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import { deadRule, type Flaw, type RuleFault } from '../common/audit/model.js';
import type { ToolMatching } from '../common/hooks/matchers.js';
import { hooksIn } from '../common/hooks/reading.js';
import { IN_SECONDS, type HookRuntime } from '../common/hooks/runtime.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { below } from '../common/validation.js';
import { subagents } from './audit-settings.js';
import { LOCAL_SETTINGS, SETTINGS } from './files.js';
import { toolNameFault } from './rule-faults.js';
import { hookGroup } from './validate.js';

const GATES = ['PreToolUse', 'PermissionRequest'];
const TOOL_EVENTS = [...GATES, 'PostToolUse', 'PostToolUseFailure', 'PermissionDenied'];
const STAYS_AT_THE_ROOT = ['env', 'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR'];

const matching: ToolMatching = {
  tools: {
    shell: ['Bash'],
    read: ['Read'],
    edit: ['Edit'],
    write: ['Write'],
    grep: ['Grep'],
    glob: ['Glob'],
    fetch: ['WebFetch'],
  },
  mcpTool: (server, tool) => `mcp__${server}__${tool}`,
  all: ['', '*'],
  plain: /^[\w|, -]+$/,
};

export const runtime: HookRuntime = {
  gates: GATES,
  otherHooks: (context) =>
    context
      .matching(subagents.path)
      .filter((file) => /^hooks:/m.test(context.text(file) ?? ''))
      .flatMap((file) =>
        hooksIn(file, context.read(file, 'frontmatter'), { path: ['hooks'], grouped: true }),
      ),
  entry: hookGroup,
  matching: (event) => (TOOL_EVENTS.includes(event) ? matching : undefined),

  variables: ['CLAUDE_PROJECT_DIR'],
  environment: ({ files }) =>
    [SETTINGS, LOCAL_SETTINGS].flatMap((file) =>
      pairsOf(valueAt(files.value(file), ['env'])).map(([name, value]) => ({
        name,
        value: oneOrMore(value).join(),
        at: { file, path: ['env', name] },
      })),
    ),
  strays(event, files) {
    const setting = valueAt(files.value(SETTINGS), STAYS_AT_THE_ROOT);
    const stays = ['1', 'true', 1].some((on) => on === setting);
    return stays || event === 'SessionStart' || event === 'Setup'
      ? undefined
      : 'once the agent has changed folder';
  },
  root: () => '$CLAUDE_PROJECT_DIR/',

  timeout: IN_SECONDS,
  refuses: (status, handler) => status === 2 || valueAt(handler, ['onFailure']) === 'block',
  hasAsync: true,
  handlerFlaws: (handler, at, event) => [
    ...deadCondition(handler, at, event),
    ...emptyHeaders(handler, at),
  ],
};

function deadCondition(handler: Value, at: Place, event: string): Flaw[] {
  const rule = valueAt(handler, ['if']);
  if (typeof rule !== 'string' || rule === '') return [];
  const fault = conditionFault(rule, event);
  return deadRule(
    rule,
    below(at, 'if'),
    fault && { ...fault, why: `${fault.why}, so the hook never runs` },
  );
}

function conditionFault(rule: string, event: string): RuleFault | undefined {
  if (!TOOL_EVENTS.includes(event)) {
    return { why: `\`if\` matches a tool call, and \`${event}\` has none`, repair: 'Remove `if`.' };
  }
  if (/\) *(?:\|\|?|&&|,) *[A-Z]\w+\(/.test(rule)) {
    return { why: '`if` takes one rule', repair: 'Give each rule a handler of its own.' };
  }
  return toolNameFault(toolAndContent(rule));
}

function emptyHeaders(handler: Value, at: Place): Flaw[] {
  const allowed = stringsOf(valueAt(handler, ['allowedEnvVars']));
  return pairsOf(valueAt(handler, ['headers'])).flatMap(([header, text]) => {
    const name = typeof text === 'string' && /(?:^|\s)\$\{?([A-Z][A-Z\d_]+)\}?$/.exec(text)?.[1];
    if (!name || allowed.includes(name)) return [];
    return {
      at: below(at, 'headers', header),
      message: `A hook's header gets only the variables in \`allowedEnvVars\`, so \`${name}\` is sent empty.`,
      repair: `Add \`"allowedEnvVars": ["${name}"]\` to the hook.`,
    };
  });
}
