import type { QuirkKind } from './model.js';
import type { KeyPath, Value } from './value.js';

/** Deeper than any real config, and shallow enough for every recursive walk over a value. */
export const MAX_DEPTH = 100;

/** Offsets into a text. `end` is just past the last character. */
export interface Span {
  start: number;
  end: number;
}

/** A value as it is written. Lists and tables include their brackets. */
export interface Node extends Span {
  members?: Member[];
}

/** A list's item, or a key with its value. */
export interface Member {
  /** From its container: an index, a key, or the parts of a dotted key. */
  path: KeyPath;
  start: number;
  node: Node;
  /** Where the comma after it is. */
  comma?: number;
  /** A later key of the same name replaces it. */
  lost?: boolean;
}

export interface RawQuirk {
  kind: QuirkKind;
  offset: number;
  path?: KeyPath;
}

/** What a format's reader makes of a text. The functions are for work that few callers need. */
export interface Reading {
  value: Value | undefined;
  quirks(): RawQuirk[];
  /** Where everything is, by paths from the root. */
  members(): Member[];
}

/** Thrown by a reader. Neither text may quote the file. */
export class Malformed extends Error {
  constructor(
    readonly offset: number,
    message: string,
    readonly repair: string,
  ) {
    super(message);
  }
}

export function tooDeep(offset: number): Malformed {
  return new Malformed(
    offset,
    `Lists and tables are nested more than ${MAX_DEPTH} deep.`,
    'Flatten them.',
  );
}
