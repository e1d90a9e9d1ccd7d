import { literalHead, prefixIndex, type PrefixIndex } from '../../lib/collections/prefix-index.js';
import type { Effect, Subject } from '../../model/policy.js';
import { serverEntries } from '../common/audit/keys.js';
import {
  commandSubject,
  mcpSubject,
  nearPattern,
  type PatternKind,
} from '../common/rules/native-subject.js';
import { excludedTools } from '../common/rules/tool-lists.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { losses } from './audit-overrides.js';
import { ruleFault } from './rule-faults.js';
import { ruleset, SHELL_TOOL, spellMatch, type PolicyRule } from './ruleset.js';
import { servers } from './servers.js';

const EFFECTS = new Map<string, Effect>([
  ['deny', 'deny'],
  ['ask_user', 'ask'],
]);

const KINDS = new Map<string, PatternKind>([
  [SHELL_TOOL, 'command'],
  ['read_file', 'read'],
  ['write_file', 'edit'],
]);

export function written(files: HarnessFiles): NativeRule[] {
  const entries = serverEntries(files, servers.tables(files));
  const names = new Set(entries.map(({ server }) => server));
  const declared = prefixIndex(names, (server) => `mcp_${server}_`);
  const all = ruleset(files);
  const softened = new Set(losses(all).map(({ rule }) => rule));

  const fromRules = all.flatMap((rule) => {
    const effect = EFFECTS.get(rule.decision);
    if (!effect) return [];
    const reason = rule.table?.denyMessage;
    const isDead = ruleFault(rule, names) !== undefined;
    const isPlain = !isDead && !rule.conditional && !softened.has(rule);

    return singleRules(rule).map((single): NativeRule => {
      const subject = subjectOf(single, declared);
      const tool = single.tools.join();
      const kind = KINDS.get(tool);
      return {
        effect,
        subject: isPlain ? subject : undefined,
        // What an expression matches is not worked out, so it may be about anything of its kind.
        near: isDead ? undefined : (subject ?? (kind && nearPattern(kind, '*'))),
        serverless:
          !isDead &&
          !subject &&
          tool.startsWith('mcp_') &&
          declared.related(literalHead(tool)).length === 0,
        spelling: spellMatch(single),
        reason: typeof reason === 'string' ? reason : undefined,
        at: rule.at,
      };
    });
  });
  return [...fromRules, ...excludedTools(entries, 'excludeTools')];
}

/** One rule for each command or tool of a list. */
function singleRules(rule: PolicyRule): PolicyRule[] {
  if (rule.commandPrefixes.length === 0)
    return rule.tools.map((tool) => ({ ...rule, tools: [tool] }));
  return rule.commandPrefixes.map((prefix) => ({ ...rule, commandPrefixes: [prefix] }));
}

function subjectOf(rule: PolicyRule, declared: PrefixIndex<string>): Subject | undefined {
  const [prefix] = rule.commandPrefixes;
  if (prefix !== undefined) return commandSubject(prefix, false);
  if (rule.commandRegex !== undefined || rule.argsPattern !== undefined) return undefined;

  const [tool = ''] = rule.tools;
  if (tool === 'mcp_*') return mcpSubject('*', '*');
  const named = rule.table?.mcpName;
  const [server, another] = typeof named === 'string' ? [named] : declared.leading(tool);
  if (server === undefined || another !== undefined) return undefined;
  return mcpSubject(server, tool.slice(`mcp_${server}_`.length));
}
