import { isSame } from '../../files/documents/splice/same.js';
import {
  cloneValue,
  emptyTable,
  isTable,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import {
  fieldKey,
  fieldsOf,
  means,
  mergeEntries,
  serves,
  statedFields,
} from '../../harnesses/common/servers/fields.js';
import { templatesOf } from '../../harnesses/common/servers/limits.js';
import type { ServerField } from '../../harnesses/harness.js';
import { HARNESS } from '../../harnesses/registry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { once, remembered } from '../../lib/collections/remembered.js';
import type { Connection } from '../../model/policy.js';
import type { Moved } from '../../model/report.js';
import { referencesIn } from '../../model/template.js';
import type { WantedEntry, WantedServer } from '../compile/model.js';
import { digest, UNKNOWN_DIGEST, type Owner, type ServerRecord } from '../lock/model.js';
import type { Drift } from '../model.js';
import { repairEntry } from './server-repair.js';
import { completeRecord, pathKey, type DocumentWork } from './slot.js';
import type { FileJob } from '../file-job.js';

/**
 * Plans the servers of a document, and returns the paths of those that are to go. Harnesses that
 * read the same entry own it together.
 */
export function planServers(
  work: DocumentWork,
  { servers: wanted, entries, record: { servers: records } }: FileJob,
): KeyPath[] {
  const recorded = new Map(records.map((record) => [pathKey(record.path), record]));
  const owned = groupBy(wanted, (one) => pathKey(entryPath(one)));

  const retired = [...recorded].filter(
    ([key, record]) => !owned.has(key) && retireServer(work, record),
  );
  // Most servers have most fields in common.
  const digestOf = remembered(digest);
  const ruleLists = once(() => listsOfRules(entries));
  owned.forEach((owners, key) => {
    const isRuleList = (name: string): boolean => ruleLists().has(pathKey([key, name]));
    planServer(work, owners, recorded.get(key), { digestOf, isRuleList });
  });
  return retired.map(([, { path }]) => path);
}

function listsOfRules(entries: WantedEntry[]): Set<string> {
  const lists = new Set<string>();
  for (const { entry, purpose } of entries) {
    if (entry.shape === 'item' && purpose.kind === 'rule') lists.add(pathKey(entry.path));
  }
  return lists;
}

/** Comes last, because an edit to a rule inside a server's entry would bring part of it back. */
export function removeServers(work: DocumentWork, paths: KeyPath[]): void {
  if (paths.length === 0) return;
  for (const path of paths) work.draft.remove(path);
  const record = completeRecord(work);
  const gone = new Set(paths.map(pathKey));
  record.entries = record.entries.filter(
    ({ path }) => !path.some((_key, depth) => gone.has(pathKey(path.slice(0, depth)))),
  );
}

function entryPath({ table, server }: WantedServer): KeyPath {
  return [...table.path, server.name];
}

function statedBy({ harness, server }: WantedServer): ReadonlyMap<string, ServerField> {
  return statedFields(HARNESS[harness].servers, server);
}

function ownerOf({ harness, server }: WantedServer): Owner {
  return { harness, kind: 'server', name: server.name };
}

interface Aids {
  digestOf: typeof digest;
  /** Whether the policy keeps rules under this key of the server's entry. */
  isRuleList: (key: string) => boolean;
}

function planServer(
  work: DocumentWork,
  owners: [WantedServer, ...WantedServer[]],
  record: ServerRecord | undefined,
  { digestOf, isRuleList }: Aids,
): void {
  const [first] = owners;
  const path = entryPath(first);
  const current = valueAt(work.original, path);
  const adopted = current !== undefined && (record ? record.adopted : true);
  /** Fields that have left the source and stay in an adopted entry, with their digests. */
  const lingering: [string, string][] = [];

  work.unrecorded.push(() => {
    const stated = owners.flatMap((owner) => [...statedBy(owner)]);
    const digests = stated.map(([key, { meaning }]) => [key, digestOf(meaning)] as const);
    const fields = new Map([...digests, ...lingering]);
    work.record.servers.push({
      path: path.map(String),
      owners: owners.map(ownerOf),
      fields,
      adopted,
    });
  });

  if (current === undefined) {
    for (const owner of owners) work.drift.push({ ...about(owner, path), state: 'missing' });
    work.draft.set(path, cloneValue(first.entry));
    return;
  }

  if (isAsCompiled(owners, withoutRules(current, isRuleList), record)) return;
  const differences = owners.flatMap((owner) => differencesOf(owner, owners, current, record));
  if (differences.length === 0) return;
  const referring = new Set(record ? [] : fieldsWithVariables(first.server));
  for (const { key, drift } of differences) {
    // Putting the policy's reference in place of a literal credential discards nobody's work.
    const isRemedy = referring.has(key) && work.holdsSecret(drift.at.path ?? []);
    work.drift.push(isRemedy ? { ...drift, needsForce: false } : drift);
  }

  const keys = new Set<string>();
  for (const { key, drift } of differences) {
    const earlier = record?.fields.get(key);
    if (drift.adopted && !work.options.force && earlier) lingering.push([key, earlier]);
    else keys.add(key);
  }
  if (keys.size > 0) work.draft.set(path, repaired(owners, current, [...keys]));
}

/** The part of an entry that says how to reach the server. */
function withoutRules(entry: Value, isRuleList: (key: string) => boolean): Value {
  if (!isTable(entry)) return entry;
  const rest = emptyTable();
  for (const key of Object.keys(entry)) {
    const value = entry[key] ?? null;
    if (!Array.isArray(value) || !isRuleList(key)) rest[key] = value;
  }
  return rest;
}

/** An entry that equals the compiled one need not be read, unless a recorded field may linger in it. */
function isAsCompiled(owners: WantedServer[], current: Value, record?: ServerRecord): boolean {
  return owners.every(
    ({ entry, beneath, server }) =>
      beneath === undefined &&
      isSame(entry, current) &&
      !(server.args === undefined && record?.fields.has('args')) &&
      !(server.enabled === undefined && record?.fields.has('enabled')),
  );
}

function fieldsWithVariables(server: Connection): string[] {
  return templatesOf(server).flatMap(([name, text]) =>
    referencesIn(text).length > 0 ? [fieldKey(name)] : [],
  );
}

function about(owner: WantedServer, path: KeyPath): Omit<Drift, 'state'> {
  return { ...ownerOf(owner), at: { file: owner.table.file, path }, source: owner.server.origin };
}

interface FieldDrift {
  key: string;
  drift: Drift;
}

function differencesOf(
  owner: WantedServer,
  owners: WantedServer[],
  current: Value,
  record: ServerRecord | undefined,
): FieldDrift[] {
  const fields = fieldsOf(HARNESS[owner.harness].servers, mergeEntries(owner.beneath, current));
  const drift = (key: string, name: string, moved: Moved): Drift => ({
    ...about(owner, [...entryPath(owner), ...(fields.get(key)?.at[0] ?? [])]),
    state: 'edited',
    field: name,
    moved,
    needsForce: moved !== 'source',
  });

  const differences: FieldDrift[] = [];
  statedBy(owner).forEach(({ name, meaning }, key) => {
    const field = fields.get(key);
    if (means(field, meaning)) return;
    const moved = record ? whichMoved(record.fields.get(key), meaning, field) : 'unknown';
    differences.push({ key, drift: drift(key, name, moved) });
  });

  // A field that has left the source goes too, unless someone has since made it their own.
  const isTheirs = record?.adopted && !differences.some(({ key }) => key === 'transport');
  record?.fields.forEach((hash, key) => {
    const field = fields.get(key);
    const isStated = owners.some((one) => statedBy(one).has(key));
    if (isStated || !field?.at.length || !hasDigest(field, hash)) return;
    const adopted = isTheirs ? { state: 'stale' as const, adopted: true } : {};
    differences.push({ key, drift: { ...drift(key, field.name, 'source'), ...adopted } });
  });
  return differences;
}

function hasDigest({ meaning, alsoMeans = meaning }: ServerField, hash: string): boolean {
  return digest(meaning) === hash || digest(alsoMeans) === hash;
}

function whichMoved(
  recorded: string | undefined,
  source: string,
  field: ServerField | undefined,
): Moved {
  if (recorded === UNKNOWN_DIGEST) return 'unknown';
  const isAsRecorded =
    recorded === undefined ? !field?.at.length : field !== undefined && hasDigest(field, recorded);
  if (isAsRecorded) return 'source';
  return digest(source) === recorded ? 'harness' : 'both';
}

/** The smallest edit that serves every owner: the differing fields, then all, then a new entry. */
function repaired(
  owners: [WantedServer, ...WantedServer[]],
  current: Value,
  keys: string[],
): Value {
  const [{ harness, server, entry, beneath }] = owners;
  if (!isTable(current)) return cloneValue(entry);

  const dialect = HARNESS[harness].servers;
  const everyKey = [...new Set([...keys, ...statedFields(dialect, server).keys()])];
  // An entry that is merged with another file's must still be valid by itself.
  const attempts = beneath === undefined ? [keys, everyKey] : [everyKey];
  const servesAll = (candidate: Value): boolean =>
    owners.every((owner) =>
      serves(HARNESS[owner.harness].servers, mergeEntries(beneath, candidate), server),
    );
  return (
    attempts.map((some) => repairEntry(dialect, current, server, some)).find(servesAll) ??
    cloneValue(entry)
  );
}

/** True when the server is to be removed. */
function retireServer(work: DocumentWork, record: ServerRecord): boolean {
  const { path, owners, adopted } = record;
  const current = valueAt(work.original, path);
  if (current === undefined || work.options.keep?.(owners)) return false;

  for (const owner of owners) {
    const fields = owner.harness && fieldsOf(HARNESS[owner.harness].servers, current);
    const isEdited = [...(fields ?? [])].some(([key, field]) => {
      const hash = record.fields.get(key);
      return hash !== undefined && !hasDigest(field, hash);
    });
    const at = { file: work.file, path };
    work.drift.push({ ...owner, state: 'stale', at, adopted, needsForce: isEdited && !adopted });
  }
  if (!adopted || work.options.force) return true;
  work.record.servers.push(record);
  return false;
}
