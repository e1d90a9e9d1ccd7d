import type { Place } from '../../files/documents/model.js';
import { placeKey } from '../../files/documents/place.js';
import { canonical, type KeyPath, type Value } from '../../files/documents/value.js';
import type { ConfigFile } from '../../harnesses/config-file.js';
import type { ItemEntry, KeyEntry } from '../../harnesses/entry.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { WantedEntry } from '../compile/model.js';
import { meaningsOf, type Effects } from '../effects.js';
import { digest, type EntryRecord, type FileRecord, type Owner } from '../lock/model.js';
import type { Drift, PlanOptions } from '../model.js';
import type { ValueDraft } from './draft.js';

/** The work on one document: what it holds now, and where the results go. */
export interface DocumentWork {
  file: string;
  spec: ConfigFile;
  original: Value | undefined;
  draft: ValueDraft;
  effects: Effects;
  options: PlanOptions;
  drift: Drift[];
  record: FileRecord;
  /** Each adds to `record` what is in place already. That takes hashing, and `check` rarely needs it. */
  unrecorded: (() => void)[];
  /** Whether a literal credential stands at or below this path. */
  holdsSecret(path: KeyPath): boolean;
  /** The places of entries that this plan takes away. */
  leaving: Set<string>;
}

/** One item or key, with every part of the policy that wants it. */
export interface EntrySlot<Shape extends ItemEntry | KeyEntry> {
  entry: Shape;
  wanted: WantedEntry[];
}

/** A value as the lock records it. */
export function tokenOf(value: Value): string {
  return typeof value === 'string' ? value : `#${digest(canonical(value))}`;
}

export function pathKey(path: KeyPath): string {
  return path.join('\0');
}

/** Adds an entry to the slot of that key. Entries with one key are one and the same. */
export function addToSlot<Shape extends ItemEntry | KeyEntry>(
  slots: Map<string, EntrySlot<Shape>>,
  key: string,
  entry: Shape,
  wanted: WantedEntry,
): void {
  const slot = slots.get(key);
  if (!slot) slots.set(key, { entry, wanted: [wanted] });
  else slot.wanted.push(wanted);
  if (slot?.entry.auxiliary && !entry.auxiliary) slot.entry = entry;
}

/** Whether the files achieve it already, and not through an entry that this plan takes away. */
export function staysHeld(work: DocumentWork, slot: EntrySlot<ItemEntry | KeyEntry>): boolean {
  const stays = (at: Place): boolean => !work.leaving.has(placeKey(at));
  return slot.wanted.every((wanted) => work.effects.isHeld(wanted, stays));
}

export function completeRecord(work: DocumentWork): FileRecord {
  for (const record of work.unrecorded.splice(0)) record();
  return work.record;
}

/** Reports the slot, for each owner that the files do not serve in another way. */
export function reportSlot(
  work: DocumentWork,
  { entry, wanted }: EntrySlot<ItemEntry | KeyEntry>,
  state: Drift['state'],
  path: KeyPath,
  index?: number,
): void {
  for (const one of wanted) {
    if (state === 'ineffective' && !meaningsOf(one)) continue;
    const isHeld = work.effects.isHeld(one);
    if (state === 'ineffective' && isHeld) continue;
    const { kind, name, origin } = one.purpose;
    work.drift.push({
      state: isHeld ? 'outdated' : state,
      kind,
      name,
      harness: one.harness,
      at: { file: one.entry.file, path: index === undefined ? path : [...path, index] },
      source: origin,
      spelling: spellingOf(entry.shape, entry.path, entry.value),
    });
  }
}

function spellingOf(
  shape: 'item' | 'key',
  path: KeyPath,
  value: Value | undefined,
): string | undefined {
  if (shape === 'key') return String(path.at(-1));
  return typeof value === 'string' ? value : undefined;
}

/** What checkrein makes for its own use was never the team's, whatever the lock remembers. */
export function isAdoptable(owners: Owner[]): boolean {
  return owners.every(({ kind }) => !['guard', 'contract', 'preset'].includes(kind));
}

export function ownersOf(wanted: WantedEntry[]): Owner[] {
  return wanted.map(({ harness, purpose: { kind, name } }) => ({ harness, kind, name }));
}

function namelessOwners(wanted: WantedEntry[]): Owner[] {
  const alike = groupBy(wanted, ({ harness, purpose }) => `${harness} ${purpose.kind}`);
  return [...alike.values()].map(([{ harness, purpose }]) => ({
    harness,
    kind: purpose.kind,
    name: '',
  }));
}

/** Records a slot that the file holds after this plan. `found` means that we did not just write it. */
export function recordSlot(
  work: DocumentWork,
  { entry, wanted }: EntrySlot<ItemEntry | KeyEntry>,
  found: { record: EntryRecord | undefined } | undefined,
  { identity, previous }: Pick<EntryRecord, 'identity' | 'previous'>,
): void {
  const { shape, path, auxiliary } = entry;
  if (auxiliary && found && !found.record) return;

  // Thousands of rules can share an auxiliary entry, and naming each would make every merge clash.
  const owners = auxiliary ? namelessOwners(wanted) : ownersOf(wanted);
  const adopted =
    found && (found.record ? found.record.adopted : !entry.signed && isAdoptable(owners));
  work.record.entries.push({
    shape,
    path: path.map(String),
    value: tokenOf(entry.value),
    owners,
    adopted,
    auxiliary,
    identity,
    previous,
  });
}

/** Deals with a recorded entry that has left the policy. True when it is to be removed. */
export function retire(
  work: DocumentWork,
  record: EntryRecord,
  path: KeyPath,
  value: Value,
): boolean {
  const { file, options, effects } = work;
  if (options.keep?.(record.owners)) return false;

  const at = { file, path };
  const isRespelt = effects.isAllWanted(at);
  // The team's own line goes on serving the policy, so it is simply theirs again.
  if (isRespelt && record.adopted) return false;

  const spelling = spellingOf(record.shape, record.path, value);
  for (const owner of record.auxiliary ? [] : record.owners) {
    const state = isRespelt ? 'outdated' : 'stale';
    work.drift.push({ ...owner, state, at, spelling, adopted: record.adopted });
  }
  if (record.adopted && !options.force) {
    work.record.entries.push(record);
    return false;
  }
  work.leaving.add(placeKey(at));
  return true;
}
