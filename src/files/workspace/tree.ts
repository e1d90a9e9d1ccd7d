import { Failure } from '../../lib/failure.js';

/** The system would not let a path be read. */
export class Unreadable extends Failure {
  static readonly REPAIR =
    'Give your user permission to read it and the folders above it, or run checkrein as its owner.';

  constructor(
    path: string,
    readonly code: string,
  ) {
    super(
      `checkrein cannot read ${path || "the project's folder"} (${code}). ${Unreadable.REPAIR}`,
    );
  }
}

export type Node =
  | { kind: 'file'; size: number; executable: boolean }
  | { kind: 'link'; target: string }
  | { kind: 'folder' };

/**
 * A project's files, wherever they are kept: on disk, in a commit or in memory. Paths are relative
 * to the project, with `/`, and pass through no link. The empty path is the project itself.
 */
export interface Tree {
  node(path: string): Node | undefined;
  /** The names in a folder. */
  names(path: string): string[];
  /** A folder's subfolders, where that is quicker than to ask about each name. None past `limit` names. */
  folders?(path: string, limit: number): string[];
  bytes(path: string): Uint8Array;
  /** Whether git tracks the file. */
  tracks(path: string): boolean;
  /** Every path that git tracks, where one question gives them all. */
  tracked?(): string[];
  /** Whether git leaves the file out of commits, by any of its lists. Only a work tree has such files. */
  ignores?(path: string): boolean;
  /** The project in each commit that changed one of these files, newest first. */
  history?(paths: string[], limit: number): Tree[];
}

/** One file to write, or with no content to delete. Its path passes through no link. */
export interface FileChange {
  file: string;
  before?: Uint8Array;
  content?: Uint8Array;
  executable: boolean;
  /** Whether the file had its run bit before, when that may differ. */
  wasExecutable?: boolean;
}
