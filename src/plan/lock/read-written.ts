import type { KeyPath, Table, Value } from '../../files/documents/value.js';
import { remembered } from '../../lib/collections/remembered.js';
import { HARNESS_NAMES, type HarnessId } from '../../model/harness-ids.js';
import { documentSpec } from '../territory.js';
import {
  filesInFolders,
  MAX_RECORDS,
  type EntryRecord,
  type FileRecord,
  type Lock,
  type Owner,
  type ServerRecord,
} from './model.js';
import {
  digests,
  kindAndName,
  list,
  MalformedLock,
  optionalText,
  table,
  text,
  texts,
} from './shapes.js';

/** One list or table of one file, with what has been read of it so far. */
interface Container {
  file: FileRecord;
  path: string[];
  records: Map<string, EntryRecord | ServerRecord>;
}

interface Place {
  harness?: HarnessId;
  containers: Container[];
}

/**
 * Adds the lock's `written` lines to the records of its files. The lines may come in any order and
 * more than once, as they do when both sides of a merge conflict are kept.
 */
export function readWritten(root: Table, lock: Lock, reading: { path: KeyPath }): void {
  let count = 0;
  const spend = (records: number): void => {
    count += records;
    if (count <= MAX_RECORDS) return;
    const limit = MAX_RECORDS.toLocaleString('en');
    throw new MalformedLock(`checkrein.lock has more than the limit of ${limit} records.`);
  };
  const placeNamed = placeFinder(table(root.places ?? {}), lock, spend);

  // Most lines name the same few sets of places.
  const placesNamed = remembered((ids) => ids.split(' ').map(placeNamed));

  list(root.written).forEach((line, index) => {
    if (line === null) return;
    reading.path = ['written', index];
    const [spelt, held] = list(line);
    const { kind, name } = kindAndName(text(spelt));
    const byPlaces = table(held);
    Object.keys(byPlaces).forEach((ids) => {
      const records = list(byPlaces[ids]);
      placesNamed(ids).forEach(({ harness, containers }) => {
        spend(containers.length * records.length);
        const owner = { harness, kind, name };
        containers.forEach((container) => {
          records.forEach((record) => add(container, record, owner));
        });
      });
    });
  });
}

function placeFinder(
  places: Table,
  { files }: Lock,
  spend: (records: number) => void,
): (id: string) => Place {
  const inFolders = filesInFolders(files.keys());
  const containers = new Map<string, Container>();
  const containerAt = (name: string, path: string[]): Container => {
    const file = files.get(name);
    if (!file || !documentSpec(name)) throw new MalformedLock();
    const key = [name, ...path].join('\0');
    const container = containers.get(key) ?? { file, path, records: new Map() };
    containers.set(key, container);
    return container;
  };

  return remembered((id): Place => {
    // A merge can take a place away and keep a line that names it. The next `sync` adopts its entries.
    if (places[id] === undefined) return { containers: [] };
    const { harness, file, inEveryFolder, path } = table(places[id]);
    const names = file === undefined ? inFolders(text(inEveryFolder)) : [text(file)];
    spend(Math.max(names.length - 1, 0));
    return {
      harness: HARNESS_NAMES.get(optionalText(harness) ?? ''),
      containers: names
        .filter((name) => files.has(name))
        .map((name) => containerAt(name, texts(path))),
    };
  });
}

/** An entry that several owners want stands in the line of each, and is one record. */
function add({ file, path, records }: Container, stated: Value, owner: Owner): void {
  const record =
    typeof stated === 'string'
      ? { shape: 'item' as const, path, value: stated, owners: [owner] }
      : toRecord(table(stated), path, [owner]);
  const isEntry = 'shape' in record;
  const key =
    isEntry && record.shape === 'item'
      ? record.value
      : `\0${record.path.at(-1)}\0${isEntry ? record.value : '\0'}`;

  const known = records.get(key);
  if (known) {
    known.owners.push(owner);
    known.adopted ||= 'adopted' in record && record.adopted;
    return;
  }
  records.set(key, record);
  if (isEntry) file.entries.push(record);
  else file.servers.push(record);
}

function toRecord(stated: Table, parent: string[], owners: Owner[]): EntryRecord | ServerRecord {
  const { item, key, is, server, fields, identity, previous } = stated;
  const adopted = stated.adopted === true;
  if (server !== undefined)
    return { path: [...parent, text(server)], fields: digests(fields), owners, adopted };
  return {
    shape: key === undefined ? 'item' : 'key',
    path: key === undefined ? parent : [...parent, text(key)],
    value: text(key === undefined ? item : is),
    identity: optionalText(identity),
    previous,
    auxiliary: stated.auxiliary === true,
    owners,
    adopted,
  };
}
