import type { Place, Problem } from '../../files/documents/model.js';
import { canonical, type Value } from '../../files/documents/value.js';
import { maskText } from '../../files/secrets/mask.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { contractServerName } from '../../model/contract.js';
import { GUARD_MODES, type Contents, type Hook } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import {
  byKind,
  countSequences,
  exceptionsOf,
  statedWords,
  type PerKind,
} from '../../model/subject.js';
import { LIMITS } from '../limits.js';
import { meaningKey, serverSource } from '../source-form.js';
import { joinedProtections } from '../../model/protections.js';

interface Named {
  name: string;
  origin: Place;
}

/** How to tell one thing that arrives twice from two things that share a name. */
interface Sameness<Item> {
  noun: string;
  repair: string;
  meaning(item: Item): Value;
  absorb?(kept: Item, repeated: Item): void;
}

const SAME_RULE: Sameness<Rule> = {
  noun: 'rule',
  repair: 'Give each rule an `id` of its own.',
  meaning: meaningKey,
  absorb(kept, { reason, blocks, passes, harnesses }) {
    kept.harnesses = kept.harnesses && harnesses && [...new Set([...kept.harnesses, ...harnesses])];
    if (reason !== undefined) kept.reason ??= reason;
    for (const example of blocks) kept.blocks.push(example);
    for (const example of passes) kept.passes.push(example);
  },
};

const SAME_HOOK: Sameness<Hook> = {
  noun: 'hook',
  repair: 'Give each hook an `id` of its own.',
  meaning: (hook) =>
    hook.kind === 'native'
      ? [hook.harness, hook.fragment]
      : [
          hook.event,
          hook.command,
          hook.directory ?? null,
          hook.timeout ?? null,
          hook.harnesses?.toSorted() ?? null,
        ],
};

/** The contents of several files as one, with a problem for each clash and each limit passed. */
export function mergeContents(
  files: Partial<Contents>[],
  workspace: Workspace,
  problems: Problem[],
): Contents {
  const merge = <Item extends Named>(
    itemsOf: (file: Partial<Contents>) => Item[] | undefined,
    sameness: Sameness<Item>,
  ): Item[] =>
    mergeByName(
      files.flatMap((file) => itemsOf(file) ?? []),
      sameness,
      problems,
    );
  const repair = 'Rename one of them, or make them the same.';

  const merged: Contents = {
    guard: GUARD_MODES.findLast((mode) => files.some(({ guard }) => guard === mode)) ?? 'off',
    protections: joinedProtections(files.flatMap((file) => file.protections ?? [])),
    indexSkill: files.some((file) => file.indexSkill),
    rules: merge((file) => file.rules, SAME_RULE).map(withDistinctExamples),
    hooks: merge((file) => file.hooks, SAME_HOOK),
    servers: merge((file) => file.servers, {
      noun: 'server',
      repair,
      meaning: (server) =>
        serverSource({
          ...server,
          args: server.args ?? [],
          enabled: server.enabled ?? true,
          harnesses: server.harnesses?.toSorted(),
        }),
    }),
    skills: merge((file) => file.skills, {
      noun: 'skill',
      repair: 'Rename one of the two folders, or leave one out.',
      meaning: ({ folder }) => workspace.realPath(folder) ?? folder,
    }),
    tools: merge((file) => file.tools, {
      noun: 'tool',
      repair: 'Give one of the two manifests another `id`.',
      meaning: ({ origin }) => origin.file,
    }),
    contracts: merge((file) => file.contracts, {
      noun: 'contract',
      repair,
      meaning: ({ commands, extraArgs, secrets, secretsFrom = null, timeout }) => [
        commands,
        extraArgs,
        secrets.toSorted(),
        secretsFrom,
        timeout,
      ],
    }),
    acceptances: files.flatMap((file) => file.acceptances ?? []),
  };

  refuseContractNames(merged, problems);
  return withinLimits(merged, problems);
}

function mergeByName<Item extends Named>(
  items: Item[],
  sameness: Sameness<Item>,
  problems: Problem[],
): Item[] {
  const byName = new Map<string, Item>();

  for (const item of items) {
    const first = byName.get(item.name);
    if (!first) {
      byName.set(item.name, item);
    } else if (canonical(sameness.meaning(first)) === canonical(sameness.meaning(item))) {
      sameness.absorb?.(first, item);
    } else {
      const where = first.origin.file === item.origin.file ? 'above' : `in ${first.origin.file}`;
      const message = `A different ${sameness.noun} ${where} is also named \`${maskText(item.name)}\`.`;
      problems.push({ at: item.origin, message, repair: sameness.repair });
    }
  }
  return [...byName.values()];
}

function withDistinctExamples(rule: Rule): Rule {
  if (rule.blocks.length < 2 && rule.passes.length < 2) return rule;
  return { ...rule, blocks: [...new Set(rule.blocks)], passes: [...new Set(rule.passes)] };
}

function refuseContractNames({ servers, contracts }: Contents, problems: Problem[]): void {
  const taken = new Set(contracts.map(({ name }) => contractServerName(name)));
  for (const { name, origin } of servers.filter((server) => taken.has(server.name))) {
    const message = `\`${name}\` is the name of the server that runs one of the contracts.`;
    problems.push({ at: origin, message, repair: 'Rename this server or that contract.' });
  }
}

function withinLimits(contents: Contents, problems: Problem[]): Contents {
  const keep = <Item extends Named>(
    items: Item[],
    limit: number,
    what: string,
    sizeOf: (item: Item) => number = () => 1,
  ): Item[] => {
    let total = 0;
    const excess = items.find((item) => (total += sizeOf(item)) > limit);
    if (!excess) return items;

    const message = `The policy passes the limit of ${limit} ${what} here.`;
    problems.push({ at: excess.origin, message, repair: 'Make the policy smaller.' });
    return [];
  };

  const rules = keep(contents.rules, LIMITS.rules, 'rules');
  return {
    ...contents,
    rules: keep(
      rules,
      LIMITS.subjects,
      'commands, paths and tools',
      (rule) =>
        // Each exception is held against each thing that the rule names.
        byKind(SIZE, rule.subject, contents.servers.length) *
        (1 + exceptionsOf(rule.subject).length),
    ),
    servers: keep(contents.servers, LIMITS.servers, 'servers'),
  };
}

/** How many commands, paths or tools a subject names, in a policy with this many servers. */
const SIZE: PerKind<number, [servers: number]> = {
  command: (subject) => countSequences(statedWords(subject)) * (subject.containing?.length ?? 1),
  read: ({ patterns }) => patterns.length,
  edit: ({ patterns }) => patterns.length,
  // Some harnesses need a pattern over servers spelt out for each one.
  mcp: ({ server }, servers) => (server.includes('*') ? Math.max(servers, 1) : 1),
  fetch: ({ hosts }) => hosts.length,
  tool: () => 1,
};
