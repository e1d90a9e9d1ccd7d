import { canonical, itemsOf, tableOf, type Table, type Value } from '../files/documents/value.js';
import type { HarnessId } from '../model/harness-ids.js';
import {
  SELECTORS,
  type Acceptance,
  type Connection,
  type SharedInclude,
  type Template,
} from '../model/policy.js';
import type { Meaning, Rule } from '../model/rule.js';
import { byKind, defaultRuleName, statedWords, type PerKind } from '../model/subject.js';
import { renderTemplate } from '../model/template.js';

export type StatedRule = Meaning & Partial<Rule>;
export type StatedServer = Connection & { harnesses?: HarnessId[] };
export type StatedAcceptance = Omit<Acceptance, 'origin'> & { rules?: string[] };

export type StatedInclude = Pick<SharedInclude, 'git' | 'ref' | 'path' | 'allow'>;

type SourcePair = [key: string, value: Value | undefined];

const SUBJECT_SOURCE: PerKind<SourcePair[]> = {
  command: (subject) => [
    [
      'command',
      statedWords(subject).flatMap((choices): Value[] =>
        choices.length === 1 ? choices : [choices],
      ),
    ],
    ['exact', subject.exact || undefined],
    ['containing', subject.containing],
    ['except', subject.except],
  ],
  read: ({ patterns, outside, except }) => [
    ['read', patterns],
    ['outside', outside],
    ['except', except],
  ],
  edit: ({ patterns, outside, deleting, except }) => [
    ['edit', patterns],
    ['outside', outside],
    ['deleting', deleting],
    ['except', except],
  ],
  mcp: ({ server, tool, except }) => [
    ['mcp', `${server}:${tool}`],
    ['except', except],
  ],
  fetch: ({ hosts, except }) => [
    ['fetch', hosts],
    ['except', except],
  ],
  tool: ({ name }) => [['tool', name]],
};

/** A rule as a `[[policy.rules]]` table. */
export function ruleSource(rule: StatedRule): Table {
  const { name, effect, subject, reason, blocks, passes } = rule;
  return tableOf([
    ['id', name === defaultRuleName(effect, subject) ? undefined : name],
    ['effect', effect],
    ...byKind(SUBJECT_SOURCE, subject),
    ['harnesses', rule.harnesses],
    ['reason', reason],
    ['blocks', blocks?.length ? blocks : undefined],
    ['passes', passes?.length ? passes : undefined],
  ]);
}

/** Equal for two rules that differ only in their remarks, their agents and the order of alternatives. */
export function meaningKey({ effect, subject }: Meaning): string {
  const sorted = (value: Value): Value =>
    Array.isArray(value) ? value.map(sorted).map(canonical).sort() : value;
  const pairs = byKind(SUBJECT_SOURCE, subject).map(([key, value = null]): Value => [
    key,
    key === 'command' ? itemsOf(value).map(sorted) : sorted(value),
  ]);
  return canonical([effect, pairs]);
}

/** A server as a `[servers.NAME]` table. */
export function serverSource(server: StatedServer): Table {
  const { transport, command, args, env, url, headers } = server;
  return tableOf([
    ['transport', transport === 'sse' ? transport : undefined],
    ['command', command && renderTemplate(command)],
    ['args', args?.map((arg) => renderTemplate(arg))],
    ['env', settingsTable(env)],
    ['url', url && renderTemplate(url)],
    ['headers', settingsTable(headers)],
    ['enabled', server.enabled],
    ['timeout', server.timeout],
    ['harnesses', server.harnesses],
  ]);
}

function settingsTable(settings: Map<string, Template>): Table | undefined {
  if (settings.size === 0) return undefined;
  return tableOf([...settings].map(([name, template]) => [name, renderTemplate(template)]));
}

/** An acceptance as an `[[accept]]` table. */
export function acceptanceSource(acceptance: StatedAcceptance): Table {
  const keys = ['check', ...SELECTORS, 'rules', 'reason', 'until'] as const;
  return tableOf(keys.map((key) => [key, acceptance[key]]));
}
