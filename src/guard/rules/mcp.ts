import { matchesWildcard } from '../../lib/matching/wildcard.js';
import type { McpCall, Rulebook } from '../model.js';

export function matchesMcp(rule: { server: string; tool: string }, call: McpCall): boolean {
  const spell = call.respelt ? withPlainPunctuation : (name: string): string => name;
  const [pattern, tool] = [spell(rule.tool), spell(call.tool)];
  if (!matchesWildcard(spell(rule.server), spell(call.server))) return false;
  if (!call.truncated) return matchesWildcard(pattern, tool);
  // The lost end could be anything, so only what comes before the first star has to agree.
  const [start = ''] = pattern.split('*');
  return start.startsWith(tool) || (pattern !== start && tool.startsWith(start));
}

/**
 * The ways to read a name such as `github_delete_repo`, in which nothing marks the end of the
 * server's name. Servers that the policy names settle it; failing that, every reading counts.
 */
export function splitToolName(name: string, separator: string, rulebook: Rulebook): McpCall[] {
  const readings: McpCall[] = [];
  for (let at = name.indexOf(separator, 1); at > 0; at = name.indexOf(separator, at + 1)) {
    const [server, tool] = [name.slice(0, at), name.slice(at + separator.length)];
    readings.push({ kind: 'mcp', server, tool, respelt: true });
  }

  const among = (names: string[]): ((call: McpCall) => boolean) => {
    const plainNames = new Set(names.map(withPlainPunctuation));
    return ({ server }) => plainNames.has(withPlainPunctuation(server));
  };
  const declared = readings.findLastIndex(among(rulebook.servers));
  if (declared < 0) return readings;

  const isRuled = among(
    rulebook.rules.flatMap(({ subject }) => (subject.kind === 'mcp' ? [subject.server] : [])),
  );
  return readings.filter((call, at) => at === declared || (at > declared && isRuled(call)));
}

export function withPlainPunctuation(name: string): string {
  return name.replace(/[^A-Za-z0-9*]/g, '_');
}
