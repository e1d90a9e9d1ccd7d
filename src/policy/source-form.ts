import { tableOf, type Table } from '../files/documents/value.js';
import type { HarnessId } from '../model/harness-ids.js';
import { SELECTORS, type Acceptance, type Connection, type Template } from '../model/policy.js';
import { defaultRuleName, type Subject } from '../model/subject.js';
import type { Rule } from '../model/rule.js';
import { renderTemplate } from '../model/template.js';

export type StatedRule = Pick<Rule, 'effect' | 'subject'> & Partial<Rule>;
export type StatedServer = Connection & { harnesses?: HarnessId[] };
export type StatedAcceptance = Omit<Acceptance, 'origin'>;

/** A rule as a `[[policy.rules]]` table. */
export function ruleSource({ name, effect, subject, reason, blocks, passes }: StatedRule): Table {
  return tableOf([
    ['id', name === defaultRuleName(effect, subject) ? undefined : name],
    ['effect', effect],
    [subject.kind, subjectValue(subject)],
    ['exact', (subject.kind === 'command' && subject.exact) || undefined],
    ['reason', reason],
    ['blocks', blocks?.length ? blocks : undefined],
    ['passes', passes?.length ? passes : undefined],
  ]);
}

function subjectValue(subject: Subject): string | (string | string[])[] {
  if (subject.kind === 'mcp') return `${subject.server}:${subject.tool}`;
  if (subject.kind !== 'command') return subject.patterns;
  return subject.words.flatMap((alternatives): (string | string[])[] =>
    alternatives.length === 1 ? alternatives : [alternatives],
  );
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
