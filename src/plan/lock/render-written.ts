import { groupBy } from '../../lib/collections/group-by.js';
import { remembered } from '../../lib/collections/remembered.js';
import type { HarnessId } from '../../model/harness-ids.js';
import {
  digest,
  filesInFolders,
  pathInFolder,
  type EntryRecord,
  type Lock,
  type Owner,
  type ServerRecord,
} from './model.js';

const ID_LENGTH = 5;

/** A list or table that one harness has, in whichever files. */
interface Spot {
  harness?: HarnessId;
  path: string[];
}

/** What was written for one owner: by spot and then by file, the text of each record. */
type Holdings = Map<Spot, Map<string, Set<string>>>;

/**
 * The lines of the lock's `written`, one for each rule, server or hook, and of the `places` that
 * they name. So a name is stated once, however many entries, harnesses and folders it has.
 */
export function writtenLines(lock: Lock): { places: string[]; written: string[] } {
  const ids = new Map<string, string>();
  const idOf = remembered((place): string => {
    const whole = digest(place);
    const id = ids.has(whole.slice(0, ID_LENGTH)) ? whole : whole.slice(0, ID_LENGTH);
    ids.set(id, place);
    return id;
  });
  const placesOf = placeNamer(lock);

  const lines = holdingsByOwner(lock).map(({ owner, sortKey, holdings }) => {
    const placed = [...holdings].flatMap(([spot, byFile]) =>
      [...groupBy(byFile, ([, records]) => [...records].sort().join(','))].flatMap(
        ([records, same]) =>
          placesOf(
            spot,
            same.map(([file]) => file),
          ).map((place) => ({ place, records })),
      ),
    );
    return { owner, order: digest(sortKey), placed };
  });
  // Where two ids would clash, the same one has to be the longer in every run.
  for (const place of new Set(
    lines.flatMap(({ placed }) => placed.map(({ place }) => place)).sort(),
  ))
    idOf(place);

  // In order of digest, two rules that are alike are no likelier to be neighbours, which would conflict.
  lines.sort((left, right) => (left.order < right.order ? -1 : 1));
  const written = lines.map(({ owner, placed }) => {
    const members = [...groupBy(placed, ({ records }) => records)].map(([records, same]) => {
      const names = same.map(({ place }) => idOf(place));
      return `"${names.sort().join(' ')}":[${records}]`;
    });
    return `[${JSON.stringify(owner)},{${members.sort().join(',')}}]`;
  });
  return { places: [...ids].map(([id, place]) => `"${id}": ${place}`).sort(), written };
}

interface Line {
  owner: string;
  sortKey: string;
  holdings: Holdings;
}

function holdingsByOwner({ files }: Lock): Line[] {
  const lines: Line[] = [];
  // A name can be very long, so it is never joined into a key.
  const linesOf = remembered((kind) =>
    remembered((name) =>
      remembered((record): Line => {
        const owner = name === '' ? kind : `${kind} ${name}`;
        const line = { owner, sortKey: owner + record, holdings: new Map() };
        lines.push(line);
        return line;
      }),
    ),
  );
  const spots = new Map<string, Spot>();

  const hold = (file: string, path: string[], record: string, owners: Owner[]): void => {
    for (const { harness, kind, name } of owners) {
      const key = [harness, ...path].join('\0');
      const spot = spots.get(key) ?? { harness, path };
      spots.set(key, spot);
      // What serves no one rule gets a line to itself, or every new rule would change the same line.
      const { holdings } = linesOf(kind)(name)(name === '' ? key + record : '');
      const byFile = holdings.get(spot) ?? new Map<string, Set<string>>();
      holdings.set(spot, byFile.set(file, (byFile.get(file) ?? new Set<string>()).add(record)));
    }
  };
  for (const [file, { entries, servers }] of files) {
    for (const entry of entries) {
      const parent = entry.shape === 'item' ? entry.path : entry.path.slice(0, -1);
      hold(file, parent, entryText(entry), entry.owners);
    }
    for (const server of servers)
      hold(file, server.path.slice(0, -1), serverText(server), server.owners);
  }
  return lines;
}

/** Prepares to spell a spot in these files. The copies in all of a policy's `folders` are one place. */
function placeNamer({ files }: Lock): (spot: Spot, files: string[]) => string[] {
  const inFolders = filesInFolders(files.keys());
  const nameInFolder = remembered(pathInFolder);
  return ({ harness, path }, some) =>
    [...groupBy(some, nameInFolder)].flatMap(([name, same]) =>
      name !== undefined && same.length === inFolders(name).length
        ? JSON.stringify({ harness, inEveryFolder: name, path })
        : same.map((file) => JSON.stringify({ harness, file, path })),
    );
}

function entryText(record: EntryRecord): string {
  const { shape, path, value, identity, previous, auxiliary, adopted } = record;
  if (shape === 'item' && identity === undefined && !auxiliary && !adopted)
    return JSON.stringify(value);
  return JSON.stringify({
    ...(shape === 'item' ? { item: value } : { key: path.at(-1), is: value }),
    identity,
    previous,
    auxiliary: auxiliary || undefined,
    adopted: adopted || undefined,
  });
}

function serverText({ path, fields, adopted }: ServerRecord): string {
  const names = [...fields.keys()].sort();
  return JSON.stringify({
    server: path.at(-1),
    // Bare hex after a name such as `env.API_KEY` would look like a key to a secret scanner.
    fields: Object.fromEntries(names.map((name) => [name, `#${fields.get(name)}`])),
    adopted: adopted || undefined,
  });
}
