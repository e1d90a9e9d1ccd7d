import type { Problem } from '../../files/documents/model.js';
import { isTable, type KeyPath, type Table } from '../../files/documents/value.js';
import { readDocument } from '../../files/workspace/document.js';
import { isOversized, textIn, type Workspace } from '../../files/workspace/workspace.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import { HARNESS_NAMES } from '../../model/harness-ids.js';
import { LOCK_FILE, type SharedPin } from '../../model/policy.js';
import { documentSpec, mayOwnWhole } from '../territory.js';
import {
  emptyLock,
  type EntryRecord,
  type FileRecord,
  type Lock,
  type Owner,
  type ServerRecord,
  type WholeRecord,
} from './model.js';
import { readWritten } from './read-written.js';
import { LOCK_VERSION } from './render.js';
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

const RESTORE = `Restore ${LOCK_FILE} from git, or delete it and run \`checkrein sync\` (after \`checkrein update\`, if the policy includes a shared one).`;

const SHRINK = `Run \`checkrein sync\`, which writes it anew and smaller. If that refuses too, delete ${LOCK_FILE} first.`;

interface StoredLock {
  lock: Lock;
  problems: Problem[];
}

/** An absent lock is an empty one. So is one that does not load, which then comes with a problem. */
export const readLock = rememberedFor((workspace: Workspace) => lockAt(workspace, LOCK_FILE));

export function lockAt(workspace: Workspace, file: string): StoredLock {
  const failed = (problem: Problem): StoredLock => ({ lock: emptyLock(), problems: [problem] });
  const read = readDocument(workspace, file, 'json');
  if (read.status === 'absent') return { lock: emptyLock(), problems: [] };
  if (read.status === 'refused') {
    const isThere = workspace.bytes(file).status === 'read';
    const unread = isOversized(workspace.tree.node(file)) ? SHRINK : read.problem.repair;
    const repair = isThere ? RESTORE : unread;
    return failed(conflict(workspace) ?? { ...read.problem, repair });
  }

  const root = read.content.value;
  const version = isTable(root) ? root.version : undefined;
  if (typeof version === 'number' && version > LOCK_VERSION) {
    return failed({
      at: { file: LOCK_FILE, path: ['version'] },
      message: `This lock has format version ${version}, which a newer checkrein wrote.`,
      repair: 'Use the newest release of checkrein.',
    });
  }

  // The part being read is tracked outside, so that a lock of 100,000 records builds no paths.
  const reading: { path: KeyPath } = { path: [] };
  try {
    return { lock: toLock(table(root), reading), problems: [] };
  } catch (error) {
    if (!(error instanceof MalformedLock)) throw error;
    const message = error.message || 'This is not in the form that checkrein writes.';
    return failed({ at: { file: LOCK_FILE, path: reading.path }, message, repair: RESTORE });
  }
}

function conflict(workspace: Workspace): Problem | undefined {
  const lines = textIn(workspace, LOCK_FILE)?.split('\n') ?? [];
  const index = lines.findIndex((line) => /^(?:<{7}|={7}|>{7})/.test(line));
  if (index < 0) return undefined;
  return {
    at: { file: LOCK_FILE, position: { line: index + 1, column: 1 } },
    message: 'The lock has merge conflict markers.',
    repair: `Resolve checkrein.toml, then run \`checkrein sync\`, which settles the lock. If it cannot, take either side first (\`git checkout --ours ${LOCK_FILE}\`).`,
  };
}

function toLock(root: Table, reading: { path: KeyPath }): Lock {
  if (root.version !== 1 && root.version !== LOCK_VERSION)
    throw new MalformedLock(`The lock lacks \`"version": ${LOCK_VERSION}\`.`);
  const lock = emptyLock();
  if (root.release !== undefined) lock.release = text(root.release);
  if (!/^\d+\.\d+\.\d+(?:-[\w.]+)?$/.test(lock.release)) throw new MalformedLock();

  reading.path = ['shared'];
  lock.shared = list(root.shared).map((pin) => toPin(table(pin)));
  for (const [file, record] of Object.entries(table(root.files ?? {}))) {
    reading.path = ['files', file];
    lock.files.set(file, toFileRecord(file, table(record)));
  }
  readWritten(root, lock, reading);
  return lock;
}

function toPin({ git, ref, path, commit, files }: Table): SharedPin {
  const hashes = Object.entries(table(files)).map(([file, hash]) => [file, text(hash)] as const);
  if (!hashes.every(([file]) => mayOwnWhole(file))) throw outsideTerritory();
  return {
    git: text(git),
    ref: text(ref),
    path: text(path),
    commit: text(commit),
    files: Object.fromEntries(hashes),
  };
}

/** Version 1 lists a file's entries and servers here, each with its owners. Version 2 has `written`. */
function toFileRecord(file: string, record: Table): FileRecord {
  const { was, opened, refolded, expanded, entries, servers, whole } = record;
  if (whole === undefined ? !documentSpec(file) : !mayOwnWhole(file)) throw outsideTerritory();
  if (was !== undefined && was !== null && text(was).trim() !== '') throw new MalformedLock();
  return {
    was: was === undefined || was === null ? was : text(was),
    opened: list(opened).map(texts),
    refolded: list(refolded).map(texts),
    expanded: expanded === true,
    entries: list(entries).map((entry) => toEntry(table(entry))),
    servers: list(servers).map((server) => toServer(table(server))),
    whole: whole === undefined ? undefined : toWhole(table(whole)),
  };
}

function outsideTerritory(): MalformedLock {
  return new MalformedLock('The lock names a file that checkrein never writes.');
}

function toEntry(record: Table): EntryRecord {
  const shape = record.item === undefined ? 'key' : 'item';
  const path = texts(record.path);
  if (shape === 'key' && path.length === 0) throw new MalformedLock();
  return {
    shape,
    path,
    value: text(record[shape]),
    identity: optionalText(record.identity),
    previous: record.previous,
    auxiliary: record.auxiliary === true,
    owners: ownersIn(record),
    adopted: record.adopted === true,
  };
}

function toWhole(record: Table): WholeRecord {
  return {
    sha256: optionalText(record.sha256),
    real: optionalText(record.real),
    owners: ownersIn(record),
    adopted: record.adopted === true,
  };
}

function toServer(record: Table): ServerRecord {
  const path = texts(record.path);
  if (path.length === 0) throw new MalformedLock();
  const fields = digests(record.fields);
  return { path, fields, owners: ownersIn(record), adopted: record.adopted === true };
}

function ownersIn(record: Table): Owner[] {
  const owners = texts(record.for).map(toOwner);
  // Findings are made for a record's owners, so with none it would act unseen.
  if (owners.length === 0) throw new MalformedLock();
  return owners;
}

function toOwner(spelt: string): Owner {
  const start = spelt.indexOf(' ') + 1;
  if (start === 0) throw new MalformedLock();
  const harness = HARNESS_NAMES.get(spelt.slice(0, start - 1));
  return { harness, ...kindAndName(spelt.slice(start)) };
}
