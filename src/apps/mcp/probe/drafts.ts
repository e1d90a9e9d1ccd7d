import type { Rule } from '../../../model/rule.js';
import type { UnlocatedFinding } from '../../../checks/examination/findings.js';
import { counted } from '../../../lib/text/plural.js';
import { matchesWildcard } from '../../../lib/matching/wildcard.js';
import { listedNames } from '../../../lib/text/wording.js';
import type { Probe } from './model.js';
import type { Target } from './targets.js';

export type Probed = Target & Probe;

export function unhealthyDraft(server: Probed): UnlocatedFinding {
  const { name, at, detail, output = [] } = server;
  const lastWords = output.findLast((line) => /error/i.test(line)) ?? output.at(-1);
  const said = lastWords === undefined ? '' : ` It printed: ${lastWords.trim()}`;
  return {
    check: 'server-unhealthy',
    at,
    server: name,
    message: `The server \`${name}\` ${detail}.${said}`,
    repair: repairOf(server),
  };
}

function repairOf({ status, missing = [], connection, contract }: Probed): string {
  if (status === 'missing-variable') {
    const inFile = contract?.secretsFrom ? ` or in \`${contract.secretsFrom}\`` : '';
    return `Set ${listedNames(missing, 'and')} in the environment${inFile}.`;
  }
  if (contract) return 'Run `checkrein sync`, and see that Node 20 or later is on the path.';
  if (connection && connection.transport !== 'stdio') {
    return 'See that the server is up, and that its `url` and transport are right.';
  }
  return status === 'timeout'
    ? 'See that its command speaks MCP on standard input and output, and waits for nothing else.'
    : 'Run its command by hand to see what it lacks, and correct its declaration.';
}

/**
 * MCP rules that match no real tool. A rule is judged only when every server that it could mean
 * has listed its tools: the others might have the one that it is after.
 */
export function unmatchedDrafts(
  rules: Rule[],
  targets: Target[],
  probed: Probed[],
): UnlocatedFinding[] {
  const toolsOf = new Map(probed.map(({ name, tools }) => [name, tools]));

  return rules.flatMap(({ name, subject, origin }): UnlocatedFinding | [] => {
    if (subject.kind !== 'mcp') return [];
    const servers = targets
      .map((target) => target.name)
      .filter((server) => matchesWildcard(subject.server, server));
    if (servers.length === 0 || servers.some((server) => !toolsOf.get(server))) return [];

    const tools = servers.flatMap((server) => toolsOf.get(server) ?? []);
    if (tools.some((tool) => matchesWildcard(subject.tool, tool))) return [];

    const owner = servers.length === 1 ? `\`${servers[0]}\`` : counted(servers.length, 'server');
    return {
      check: 'rule-unmatched',
      at: origin,
      rule: name,
      message: `The rule \`${name}\` matches no tool of ${owner} (${counted(tools.length, 'tool')} listed).`,
      repair: "Correct the tool's name, which is case-sensitive, or remove the rule.",
    };
  });
}
