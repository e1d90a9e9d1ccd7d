import { groupBy } from '../lib/collections/group-by.js';
import { literalHead, prefixIndex } from '../lib/collections/prefix-index.js';
import { matchesWildcard } from '../lib/matching/wildcard.js';
import { someOf } from '../lib/text/wording.js';
import { restrictionsAmong } from '../harnesses/common/rules/reading.js';
import { once } from '../lib/collections/remembered.js';
import { audited, type Audited } from './audit/context.js';
import type { Check, Draft } from './check.js';

export const ruleUnmatched: Check = {
  severity: 'notice',
  summary: 'An MCP rule matches no declared server, or no tool of a probed one.',
  help: `A rule names a server exactly as the agent loads it. After a rename or a slip of the pen it matches nothing.

Correct the name. If the rule is meant for a server that people add in their own settings, nothing needs doing. It is a warning when the name differs from a declared server's only in letter case, punctuation or a word such as \`mcp\`.`,

  run(project) {
    const setups = audited(project);
    const declared = [
      ...project.compiled.servers.map(({ server }) => server.name),
      ...project.policy.servers.map(({ name }) => name),
      ...setups.flatMap(({ context }) => [...context.servers]),
    ];
    const { lacks, repair, slipFor } = lookUp(declared);

    const ofPolicy = project.policy.rules.flatMap(({ name, subject, origin }): Draft[] => {
      if (subject.kind !== 'mcp' || !lacks(subject.server)) return [];
      const message = `The rule \`${name}\` is about the server \`${subject.server}\`, and the project declares none of that name.`;
      return [{ at: origin, rule: name, message, repair, ...slipFor(subject.server) }];
    });
    return [...ofPolicy, ...setups.flatMap(handWritten)];
  },
};

interface Lookup {
  lacks: (pattern: string) => boolean;
  repair: string;
  /** What to add to a finding whose name is all but that of a declared server. */
  slipFor: (name: string) => Partial<Draft> | undefined;
}

function lookUp(servers: string[]): Lookup {
  const names = [...new Set(servers)];
  const index = prefixIndex(names, (name) => name);
  const bareNames = once(() => new Map(names.map((name) => [bareName(name), name])));
  const known = names.length > 0 ? ` The project has ${someOf(names)}.` : '';
  return {
    lacks: (pattern) =>
      pattern !== '*' &&
      !index.related(literalHead(pattern)).some((name) => matchesWildcard(pattern, name)),
    repair: `Correct the name, unless the server is one that people add themselves.${known}`,
    slipFor(name) {
      const meant = bareNames().get(bareName(name));
      if (meant === undefined) return undefined;
      const repair = `Write \`${meant}\`. Until then, the rule stops no tool of that server.`;
      return { severity: 'warning', since: '1.1.0', repair };
    },
  };
}

function bareName(server: string): string {
  return server.toLowerCase().replace(/^mcp[\W_]|[\W_](?:mcp|server)\b|[^a-z\d*]/g, '');
}

function handWritten({ harness, context, policyRulesAt }: Audited): Draft[] {
  const { lacks, repair, slipFor } = lookUp([...context.servers]);
  const own = restrictionsAmong(context.rules).flatMap(({ sense, spelling, at }) => {
    if (context.isCompiled(at)) return [];
    const { subject, serverless } = sense();
    const server = subject?.kind === 'mcp' && lacks(subject.server) ? subject.server : undefined;
    const isUnmatched = server !== undefined || serverless;
    return isUnmatched && policyRulesAt(at).length === 0 ? { server, spelling, at } : [];
  });

  return [...groupBy(own, ({ server }) => server ?? '').values()].map((same) => {
    const [{ server, at }] = same;
    const message =
      server === undefined
        ? `No server that the project gives ${harness.name} has a tool named like ${someOf(same.map(({ spelling }) => spelling))}.`
        : `This rule is about the server \`${server}\`, and the project gives ${harness.name} none of that name.`;
    return {
      at,
      harness: harness.id,
      message,
      repair,
      ...(server !== undefined && { server, ...slipFor(server) }),
    };
  });
}
