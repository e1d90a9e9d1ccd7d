import { literalHead, prefixIndex, type PrefixIndex } from '../../lib/collections/prefix-index.js';
import { once, rememberedFor } from '../../lib/collections/remembered.js';
import type { Value } from '../../files/documents/value.js';
import type { Subject } from '../../model/subject.js';
import {
  builtInSubject,
  commandSubject,
  mcpSubject,
  nearPattern,
  type PatternKind,
} from '../common/rules/native-subject.js';
import {
  nativeRule,
  type NativeEffect,
  type NativeRule,
  type RuleSense,
} from '../common/rules/reading.js';
import { excludedTools } from '../common/rules/tool-lists.js';
import { serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { SHELL_TOOL } from './files.js';
import { isLiteral, losses, overlapIndex } from './precedence.js';
import { ruleFault } from './rule-faults.js';
import { ruleset, spellMatch, type PolicyRule, type RuleMatch } from './ruleset.js';
import { servers } from './servers.js';
import { BUILT_IN_TOOLS } from './tools.js';

const KINDS = new Map<string, PatternKind>([
  [SHELL_TOOL, 'command'],
  ['read_file', 'read'],
  ['write_file', 'edit'],
]);

export const parse = rememberedFor((files: HarnessFiles): NativeRule[] => {
  const entries = serverEntries(servers, files);
  const all = ruleset(files);
  const senseOf = once(() => interpreter(all, new Set(entries.map(({ server }) => server))));
  const allowsOver = once(() => overlapIndex(all.filter(({ effect }) => effect === 'allow')));
  const holds = (rule: PolicyRule): boolean =>
    rule.effect !== 'allow' &&
    !rule.conditional &&
    // An ask that names its server apart never prompts.
    !(rule.effect === 'ask' && rule.table?.mcpName !== undefined) &&
    !allowsOver()(rule).some((allow) => allow.priority >= rule.priority);
  const holding = once(() => new Set(all.filter(holds)));

  const fromRules = all.flatMap((rule) => {
    const { effect, reason, at } = rule;
    return singleMatches(rule).map((single) =>
      nativeRule(
        { effect, spelling: spellMatch(single), reason, at },
        () => senseOf()(rule, single),
        () => (holding().has(rule) ? matchMeanings(effect, single) : []),
      ),
    );
  });
  return [...fromRules, ...entries.flatMap((entry) => excludedTools(files, entry, 'excludeTools'))];
});

export function matchMeanings(effect: NativeEffect, match: RuleMatch): string[] {
  const prefixes = match.commandPrefixes.length > 0 ? match.commandPrefixes : [''];
  return match.tools.flatMap((tool) =>
    prefixes.map((prefix) =>
      JSON.stringify([effect, tool, prefix, match.commandRegex, match.argsPattern]),
    ),
  );
}

function interpreter(
  all: PolicyRule[],
  names: ReadonlySet<string>,
): (rule: PolicyRule, single: RuleMatch) => RuleSense {
  const declared = prefixIndex(names, (server) => `mcp_${server}_`);
  const softened = new Set(losses(all).map(({ rule }) => rule));
  const faultOf = rememberedFor((rule: PolicyRule) => ({ fault: ruleFault(rule, names) }));

  return (rule, single) => {
    if (faultOf(rule).fault) return faultOf(rule);
    const subject = subjectOf(single, rule.table?.mcpName, declared);
    const tool = single.tools.join();
    const kind = KINDS.get(tool);
    const isPlain = !rule.conditional && !softened.has(rule);
    return {
      subject: isPlain ? subject : undefined,
      adoptable: isPlain && isLiteral(single) ? builtInSubject(tool, BUILT_IN_TOOLS) : undefined,
      // What an expression matches is not worked out, so it may be about anything of its kind.
      near: subject ?? (kind && nearPattern(kind, '*')),
      serverless:
        !subject && tool.startsWith('mcp_') && declared.related(literalHead(tool)).length === 0,
    };
  };
}

/** One match for each command or tool of a list. */
function singleMatches(match: RuleMatch): RuleMatch[] {
  const { tools, commandPrefixes: prefixes } = match;
  if (prefixes.length > 1)
    return prefixes.map((prefix) => ({ ...match, commandPrefixes: [prefix] }));
  if (prefixes.length === 1 || tools.length === 1) return [match];
  return tools.map((tool) => ({ ...match, tools: [tool] }));
}

function subjectOf(
  match: RuleMatch,
  named: Value | undefined,
  declared: PrefixIndex<string>,
): Subject | undefined {
  const [prefix] = match.commandPrefixes;
  if (prefix !== undefined) return commandSubject(prefix, false);
  if (!isLiteral(match)) return undefined;

  const [tool = ''] = match.tools;
  if (tool === 'mcp_*') return mcpSubject('*', '*');
  const [server, another] = typeof named === 'string' ? [named] : declared.leading(tool);
  if (server === undefined || another !== undefined) return undefined;
  return mcpSubject(server, tool.slice(`mcp_${server}_`.length));
}
