import {
  expressionLiterals,
  expressionMatcher,
  quoteExpression,
} from '../../lib/matching/expressions.js';
import { shortlist } from '../../lib/matching/shortlist.js';
import { stringsOf } from '../../files/documents/value.js';
import type { Ruling } from '../common/prediction/model.js';
import type { TextPattern } from '../common/prediction/patterns.js';
import { DECISIONS, type PolicyRule } from './ruleset.js';

export interface ToolCall {
  tool: string;
  server?: string;
  args: Record<string, string>;
  /** It is a command with a redirection or a substitution. */
  reachesFurther?: boolean;
}

export type Engine = (call: ToolCall) => Ruling | undefined;

/** One tool and one pattern of a rule, which may list several of each. */
interface EngineLine extends TextPattern {
  rule: PolicyRule;
  tool: string;
  spelling: string;
}

/** Gemini CLI's policy engine: of the rules that match a call, the highest priority decides. */
export function policyEngine(rules: PolicyRule[]): Engine {
  const ranked = rules
    .filter(appliesByDefault)
    .toSorted((one, other) => other.priority - one.priority);
  const candidates = shortlist(ranked.flatMap(linesOf), ({ literals }) => literals);

  return (call) => {
    const args = serialised(call.args);
    const [first, ...outranked] = candidates(call.tool, args).filter(
      (line) => isAbout(line, call) && line.matches(args),
    );
    if (!first) return undefined;

    const { rule, spelling } = first;
    const { effect, at, reason } = rule;
    const ruling = { effect, spelling, at, reason };
    if (effect !== 'allow') return ruling;

    // An allow for some commands covers them only as plain commands.
    const isNarrow = expressionsOf(rule).length > 0 && rule.table?.allowRedirection !== true;
    if (call.reachesFurther && isNarrow) return { ...ruling, effect: 'ask' };
    return outranked.some((line) => line.rule.effect !== 'allow') ? ruling : undefined;
  };
}

/** In an interactive session of the main agent, in the default approval mode. */
function appliesByDefault({ table = {} }: PolicyRule): boolean {
  const modes = stringsOf(table.modes);
  return (
    (modes.length === 0 || modes.includes('default')) &&
    table.interactive !== false &&
    table.subagent === undefined &&
    table.toolAnnotations === undefined
  );
}

function linesOf(rule: PolicyRule): EngineLine[] {
  const expressions = expressionsOf(rule);
  return rule.tools.flatMap((tool) => {
    const spelling = `${DECISIONS[rule.effect]}: ${tool}`;
    if (expressions.length === 0) {
      return [{ rule, tool, spelling, literals: tool.split('*'), matches: () => true }];
    }
    return expressions.map(({ written, source, literals }) => ({
      rule,
      tool,
      spelling: `${spelling} ${written}`,
      literals,
      matches: expressionMatcher(source),
    }));
  });
}

function expressionsOf(
  rule: PolicyRule,
): { written: string; source: string; literals: string[] }[] {
  if (rule.commandPrefixes.length > 0) {
    return rule.commandPrefixes.map((written) => {
      const start = `"command":${JSON.stringify(written).slice(0, -1)}`;
      const source = String.raw`\x00${quoteExpression(start)}(?:[\s"]|\\")`;
      return { written, source, literals: [start] };
    });
  }
  const written = rule.commandRegex ?? rule.argsPattern;
  if (written === undefined) return [];
  const source = rule.commandRegex ? String.raw`\x00"command":"(?:${written})` : written;
  return [{ written, source, literals: expressionLiterals(written) }];
}

function isAbout({ rule, tool }: EngineLine, call: ToolCall): boolean {
  if (tool === '*' || (tool === 'mcp_*' && call.server !== undefined)) return true;
  const isWholeServer = call.server !== undefined && tool === `mcp_${call.server}_*`;
  // The step that prompts looks again under another server name, and then misses such an ask.
  const namesServer = isWholeServer || rule.table?.mcpName !== undefined;
  if (namesServer && rule.effect === 'ask') return false;
  return isWholeServer || tool === call.tool;
}

/** The arguments as patterns see them: JSON, with a zero byte on both sides of each pair. */
function serialised(args: Record<string, string>): string {
  const pairs = Object.entries(args).map(([key, value]) => `\0"${key}":${JSON.stringify(value)}\0`);
  return `{${pairs.join(',')}}`;
}
