import type { Place } from '../files/documents/model.js';
import type { KeyPath, Value } from '../files/documents/value.js';

interface Signable {
  /** It bears checkrein's mark, so it is ours whatever the lock says. */
  signed?: boolean;
  /** What earlier releases wrote in its place, and still has its effect. For a file, as JSON. */
  formerly?: Value[];
}

interface DocumentEntry extends Signable {
  /** One of the harness's `files`. */
  file: string;
  path: KeyPath;
  value: Value;
  /**
   * What the entry achieves. It is in place once the harness's provisions include all of these,
   * however they are spelt. Without any, it is in place only when the file holds this very value.
   */
  meanings?: string[];
  /** It only makes other entries work, so it is never adopted, and leaves without a finding. */
  auxiliary?: boolean;
}

/** An item of the list at `path`. */
export interface ItemEntry extends DocumentEntry {
  shape: 'item';
}

/** The key at `path`. A value that it displaces comes back when the entry is removed. */
export interface KeyEntry extends DocumentEntry {
  shape: 'key';
  /**
   * For tables in which the last match wins: ranked entries, and the tables that lead to them, go
   * after everything else, lowest rank first.
   */
  rank?: number;
  /** It is present, but a later key defeats it, and moving it to the end would mend that. */
  displaced?: boolean;
}

/** A whole generated file. */
export interface FileEntry extends Signable {
  shape: 'file';
  file: string;
  content: Uint8Array;
  executable?: boolean;
  /** The folder that is generated with it, in which any file that nobody asks for is drift. */
  within?: string;
  /** No link below this folder is written through. By default, the one above `within` or `file`. */
  home?: string;
  /**
   * Judges bytes that differ from `content` by more than line ends. `same` is left alone, and
   * `outdated` is an earlier release's intact output. The default is `edited`.
   */
  judge?: (current: Uint8Array) => 'same' | 'outdated' | 'edited';
}

/** Something that a harness needs in the project's files. `plan/` puts it there. */
export type Entry = ItemEntry | KeyEntry | FileEntry;

/** Something that the files already achieve, in the terms of `meanings`. */
export interface Provision {
  meaning: string;
  at: Place;
}
