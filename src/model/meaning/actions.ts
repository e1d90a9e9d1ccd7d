import type { ToolName } from '../subject.js';

/** The little that the matcher asks of a file system. Paths are absolute, with `/`. */
export interface FileView {
  /** The path with its symbolic links followed, as far as it exists. */
  realPath(path: string): string;
  kind(path: string): 'file' | 'folder' | undefined;
  /** The names in a folder, or none. */
  list(folder: string): string[];
  /** Only for a harness's own rule files. Without it, there are none. */
  text?(path: string): string | undefined;
}

/** For judging a call by its text alone. */
export const NO_FILES: FileView = {
  realPath: (path) => path,
  kind: () => undefined,
  list: () => [],
};

/** Where a call is made. Paths are absolute, with `/`: see `portablePath`. */
export interface Site {
  root: string;
  cwd: string;
  home: string;
  /** The user's temporary folder, where that is not one of the usual ones. */
  temp?: string;
  files: FileView;
}

/** A project in no place that a rule could name. */
export const NOWHERE: Site = { root: '/project', cwd: '/project', home: '/home', files: NO_FILES };

/** One program that a script starts. */
export interface RunAction {
  kind: 'run';
  /** The program and its arguments, expanded. */
  words: string[];
  /** Its source text, when it stands in the script itself rather than behind a wrapper. */
  typed?: string;
  /** The variables that the script sets for it, as `NAME=value`. */
  variables?: string[];
  /** What the script gives it on standard input. */
  input?: string;
  /** The words of each program whose output reaches it. An interpreter must take that as code. */
  fedBy?: string[][];
}

/**
 * How far an access goes: the path alone, also a folder's contents (a search), or also every
 * protected path further down (a removal).
 */
export type Reach = 'itself' | 'contents' | 'tree';

export interface FileAction {
  kind: 'read' | 'edit';
  /** Absolute, with links not yet followed. */
  path: string;
  reach: Reach;
  /** It acts on a symbolic link itself, as `rm` does. */
  keepsLink?: boolean;
  /** It is a recursive deletion: of all that the path holds, or of some part of that. */
  deletes?: 'whole' | 'part';
  /** It changes owners or permissions, and leaves the files readable. */
  keepsUsable?: boolean;
  /** It starts from a working folder that could not be told. */
  guessed?: boolean;
  /** It is made on Windows, where several spellings name one file. */
  onWindows?: boolean;
}

export interface McpCall {
  kind: 'mcp';
  server: string;
  tool: string;
  /** The harness has replaced punctuation in the names, so all punctuation counts as equal. */
  respelt?: boolean;
  /** The harness may have cut off the end of the tool's name. */
  truncated?: boolean;
}

export interface FetchAction {
  kind: 'fetch';
  /** In lower case, with no port. */
  host: string;
}

export interface ToolUse {
  kind: 'tool';
  name: ToolName;
}

/** What a call comes down to. Rules are matched against these. */
export type Action = RunAction | FileAction | McpCall | FetchAction | ToolUse;
