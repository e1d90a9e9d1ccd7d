import { tableOf, type Table, type Value } from '../files/documents/value.js';
import type { HarnessId } from '../model/harness-ids.js';
import { SELECTORS, type Acceptance, type Connection, type Template } from '../model/policy.js';
import { modifierAnswers, type Meaning, type Modifier, type Rule } from '../model/rule.js';
import { byKind, defaultRuleName, type PerKind } from '../model/subject.js';
import { renderTemplate } from '../model/template.js';

export type StatedRule = Meaning & Partial<Rule>;
export type StatedServer = Connection & { harnesses?: HarnessId[] };
export type StatedAcceptance = Omit<Acceptance, 'origin'>;

type SourcePair = [key: string, value: Value | undefined];

const SUBJECT_SOURCE: PerKind<SourcePair[]> = {
  command: ({ words, exact }) => [
    ['command', words.flatMap((choices): Value[] => (choices.length === 1 ? choices : [choices]))],
    ['exact', exact || undefined],
  ],
  read: ({ patterns }) => [['read', patterns]],
  edit: ({ patterns }) => [['edit', patterns]],
  mcp: ({ server, tool }) => [['mcp', `${server}:${tool}`]],
};

const MODIFIER_SOURCE: Record<Modifier, (rule: Meaning) => SourcePair[]> = {};

/** A rule as a `[[policy.rules]]` table. */
export function ruleSource(rule: StatedRule): Table {
  const { name, effect, subject, reason, blocks, passes } = rule;
  return tableOf([
    ['id', name === defaultRuleName(effect, subject) ? undefined : name],
    ['effect', effect],
    ...byKind(SUBJECT_SOURCE, subject),
    ...modifierAnswers(MODIFIER_SOURCE, rule).flatMap((pairsOf) => pairsOf(rule)),
    ['reason', reason],
    ['blocks', blocks?.length ? blocks : undefined],
    ['passes', passes?.length ? passes : undefined],
  ]);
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
  const keys = ['check', ...SELECTORS, 'reason', 'until'] as const;
  return tableOf(keys.map((key) => [key, acceptance[key]]));
}
