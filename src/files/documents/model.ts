import type { KeyPath, Value } from './value.js';
import type { Release } from '../../lib/release.js';

/**
 * - `json`: JSON, read tolerantly. Whatever strict JSON forbids is listed as a quirk.
 * - `toml`: a table.
 * - `starlark`: a list of calls. `f(a = 1)` is `{ call: 'f', arguments: { a: 1 } }`.
 * - `frontmatter`: the YAML table at the top of a Markdown file.
 * - `lines`: a list of the file's lines, as in `.gitattributes`.
 */
export type Format = 'json' | 'toml' | 'starlark' | 'frontmatter' | 'lines';

/** Lines and columns start at 1. */
export interface Position {
  line: number;
  column: number;
}

/** A spot in a project's file: a key path, resolved to a line when reported, or a position. */
export interface Place {
  file: string;
  path?: KeyPath;
  position?: Position;
}

/** Something wrong with a file. Neither text quotes the file, which may hold a secret. */
export interface Problem {
  at: Place;
  message: string;
  repair: string;
  /** The release that found it, where earlier ones saw nothing wrong. */
  since?: Release;
}

/**
 * A way of saving a file that checkrein reads past, and that some harnesses do not. `opaque` is
 * Starlark beyond calls with literal arguments, which only the harness can evaluate.
 */
export type QuirkKind =
  | 'bom'
  | 'comment'
  | 'trailing-comma'
  | 'duplicate-key'
  | 'empty'
  | 'toml-1.1'
  | 'opaque'
  | 'undefined-name';

export interface Quirk {
  kind: QuirkKind;
  position: Position;
  /** For a duplicate key: its path. The position is that of the occurrence which is lost. */
  path?: KeyPath;
}

export interface Document {
  format: Format;
  text: string;
  /** Undefined for JSON with no value in it, and for Markdown with no frontmatter. */
  value: Value | undefined;
  /** The first of each kind, and every duplicate key. */
  quirks: Quirk[];
  /** Where a key or item starts. For an absent path, where its nearest present ancestor does. */
  locate(path: KeyPath): Position;
}

export interface SyntaxFault {
  position: Position;
  message: string;
  repair: string;
}

export type Parsed =
  { document: Document; fault?: never } | { fault: SyntaxFault; document?: never };
