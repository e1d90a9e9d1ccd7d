import { parseDocument } from '../files/documents/parse.js';
import { rewriteDocument, Unspliceable } from '../files/documents/rewrite.js';
import {
  itemsOf,
  pairsOf,
  tableOf,
  valueAt,
  type Table,
  type Value,
} from '../files/documents/value.js';
import { Failure } from '../lib/failure.js';
import type { Policy } from '../model/policy.js';
import {
  acceptanceSource,
  ruleSource,
  serverSource,
  type StatedAcceptance,
  type StatedInclude,
  type StatedRule,
  type StatedServer,
} from './source-form.js';

/** A server as the TOML text of one `[servers.NAME]` table. */
export function serverTable(server: StatedServer & { name: string }): string {
  return withServers('', [server]);
}

/** The text of a policy for these agents that has nothing but these shared policies. */
export function includingOnly(
  { harnesses, guard }: Pick<Policy, 'harnesses' | 'guard'>,
  shared: StatedInclude[],
): string {
  const mode = JSON.stringify(guard === 'if-available' ? guard : guard === 'required');
  return `harnesses = ${JSON.stringify(harnesses)}\nguard = ${mode}\n${includeList(shared)}`;
}

export function includeList(shared: StatedInclude[]): string {
  const quoted = (text: string): string => JSON.stringify(text);
  const lines = shared.map(({ git, ref, path, allow }) => {
    const consent = allow.length > 0 ? `, allow = [${allow.map(quoted).join(', ')}]` : '';
    return `  { git = ${quoted(git)}, ref = ${quoted(ref)}, path = ${quoted(path)}${consent} },\n`;
  });
  return `include = [\n${lines.join('')}]\n`;
}

// Each of these takes the text of a source file, and keeps every byte that it need not change.

export function withRules(text: string, rules: StatedRule[]): string {
  if (rules.length === 0) return text;
  return edited(text, ['policy', 'rules'], (old) => [...itemsOf(old), ...rules.map(ruleSource)]);
}

export function withAcceptances(text: string, acceptances: StatedAcceptance[]): string {
  if (acceptances.length === 0) return text;
  return edited(text, ['accept'], (old) => [...itemsOf(old), ...acceptances.map(acceptanceSource)]);
}

/** A server takes the place of any other of its name. */
export function withServers(text: string, servers: (StatedServer & { name: string })[]): string {
  if (servers.length === 0) return text;
  const added = servers.map((server): [string, Value] => [server.name, serverSource(server)]);
  return edited(text, ['servers'], (old) => tableOf([...pairsOf(old), ...added]));
}

export function withoutServer(text: string, name: string): string {
  return edited(text, ['servers'], (old) => {
    const others = pairsOf(old).filter(([key]) => key !== name);
    return others.length > 0 ? tableOf(others) : undefined;
  });
}

export function withoutServerAcceptances(text: string, name: string): string {
  return edited(text, ['accept'], (old) => {
    const others = itemsOf(old).filter((acceptance) => valueAt(acceptance, ['server']) !== name);
    if (others.length === itemsOf(old).length) return old;
    return others.length > 0 ? others : undefined;
  });
}

/** The include at `index` follows another ref. */
export function withRef(text: string, index: number, ref: string): string {
  return edited(text, ['include'], (old) =>
    itemsOf(old).map((item, at) => (at === index ? changedAt(item, ['ref'], () => ref) : item)),
  );
}

type ValueUpdate = (old: Value | undefined) => Value | undefined;

function edited(text: string, keys: [string, ...string[]], change: ValueUpdate): string {
  const { document } = parseDocument('toml', text);
  const refusal = `checkrein cannot edit \`${keys.join('.')}\` in the form that it has in the policy. Make the change by hand.`;
  if (!document) throw new Failure(refusal);

  try {
    return rewriteDocument(document, changedAt(document.value, keys, change));
  } catch (error) {
    throw error instanceof Unspliceable ? new Failure(refusal) : error;
  }
}

function changedAt(
  table: Value | undefined,
  [key = '', ...deeper]: string[],
  change: ValueUpdate,
): Table {
  const old = valueAt(table, [key]);
  const pairs = new Map<string, Value | undefined>(pairsOf(table));
  pairs.set(key, deeper.length > 0 ? changedAt(old, deeper, change) : change(old));
  return tableOf(pairs);
}
