import { groupBy } from '../../lib/collections/group-by.js';
import type { Value } from '../../files/documents/value.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { SharedPin } from '../../model/policy.js';
import { isLaterRelease, RELEASE } from '../../lib/release.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { documentSpec } from '../territory.js';

/** A short lock can name an entry in many folders, so its size alone does not bound the work. */
export const MAX_RECORDS = 1_000_000;

export const OWNER_KINDS = [
  'rule',
  'server',
  'hook',
  'guard',
  'skill',
  'tool',
  'contract',
  'preset',
] as const;

export type OwnerKind = (typeof OWNER_KINDS)[number];

/** A part of the policy that something was written for. */
export interface Owner {
  kind: OwnerKind;
  name: string;
  harness?: HarnessId;
}

interface Owned {
  owners: Owner[];
  /** It was there before checkrein, so only `--force` removes it. */
  adopted?: boolean;
}

/** An item of the list at `path`, or the key at `path`. */
export interface EntryRecord extends Owned {
  shape: 'item' | 'key';
  path: string[];
  /** A string itself, or else `#` and the digest of the value. */
  value: string;
  /** The digest of an item's identity, where `value` is too little to work that out. */
  identity?: string;
  /** What a key held before, to be put back. */
  previous?: Value;
  auxiliary?: boolean;
}

export interface ServerRecord extends Owned {
  /** The server's table, and last its name. */
  path: string[];
  /** The digest of each field that the source stated. */
  fields: Map<string, string>;
}

/** A file that is ours as a whole. */
export interface WholeRecord extends Owned {
  /** Absent for a file that is removed whatever it holds, so that two branches do not clash over it. */
  sha256?: string;
  /** Where the file really is, when its path goes through a link. */
  real?: string;
}

/** What `sync` did to one file. */
export interface FileRecord {
  /** Null when there was no file, or the text of a blank one. Absent when it had contents. */
  was?: string | null;
  /** The tables and lists that we opened, to be taken away once they are empty again. */
  opened: string[][];
  /** The user's lists that stood on one line until our items made them too long for it. */
  refolded: string[][];
  /** We spelt out the file's shorthand as a table. */
  expanded?: boolean;
  entries: EntryRecord[];
  servers: ServerRecord[];
  whole?: WholeRecord;
}

/** What was last written. A pull request can edit it, so it never shows that anything is in place. */
export interface Lock {
  /** The release that wrote it. */
  release: string;
  shared: SharedPin[];
  /** By the path that the harness uses, which may be through a link. */
  files: Map<string, FileRecord>;
}

export function emptyLock(): Lock {
  return { release: RELEASE, shared: [], files: new Map() };
}

export function emptyFileRecord(): FileRecord {
  return { opened: [], refolded: [], entries: [], servers: [] };
}

/** The real paths of the files that were written as a whole. */
export function wholeFiles({ files }: Lock): string[] {
  return [...files].flatMap(([file, { whole }]) => (whole ? [whole.real ?? file] : []));
}

/** What a harness calls this file, when it lies in a folder below the root. */
export function pathInFolder(file: string): string | undefined {
  const path = documentSpec(file)?.path;
  return path === file ? undefined : path;
}

/** Prepares to list the files that have this path within some folder below the root. */
export function filesInFolders(files: Iterable<string>): (path: string) => string[] {
  const byPath = groupBy(files, pathInFolder);
  return (path) => byPath.get(path) ?? [];
}

/** Enough of a hash to tell one value from another. Nothing relies on it against forgery. */
export function digest(text: string): string {
  return fingerprint(text).slice(0, 12);
}

/** Stands for a field or a file of which nothing says what it was. */
export const UNKNOWN_DIGEST = '?';

export function isFromNewerRelease(lock: Lock): boolean {
  return isLaterRelease(lock.release, RELEASE);
}
