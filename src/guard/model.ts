import type { Effect, Rule } from '../model/rule.js';

export interface GuardRule extends Pick<Rule, 'name' | 'effect' | 'subject' | 'reason'> {
  /** For an ask rule, the harnesses that also have it in a form of their own. */
  nativeIn?: string[];
}

/** All that the guard knows of a policy. */
export interface Rulebook {
  rules: GuardRule[];
  /** Files and folders, from the project root, that hold the policy or keep the guard running. */
  protectedPaths: string[];
  /** The declared MCP servers. They tell where a server's name ends in a joined tool name. */
  servers: string[];
}

export type ShellDialect = 'posix' | 'powershell';

/** Something that an agent is about to do with one of its tools. Paths may be relative. */
export type Call =
  | { kind: 'command'; script: string; dialect?: ShellDialect; folder?: string }
  /** A `search` reads whatever lies below its path. */
  | { kind: 'read' | 'search' | 'edit'; path: string }
  | McpCall;

export interface McpCall {
  kind: 'mcp';
  server: string;
  tool: string;
  /** The harness has replaced punctuation in the names, so all punctuation counts as equal. */
  respelt?: boolean;
  /** The harness may have cut off the end of the tool's name. */
  truncated?: boolean;
}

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
  files: FileView;
}

/** One program that a script starts. */
export interface RunAction {
  kind: 'run';
  /** The program and its arguments, expanded. */
  words: string[];
  /** Its source text, when it stands in the script itself rather than behind a wrapper. */
  typed?: string;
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
}

/** What a call comes down to. Rules are matched against these. */
export type Action = RunAction | FileAction | McpCall;

export interface Match {
  rule: GuardRule;
  call: Call;
  action: Action;
}

/** Deny outranks ask, and then the earliest rule wins. */
export interface Verdict {
  effect: Effect;
  rule: GuardRule;
  /** Every match that has this effect. */
  matches: Match[];
}

/** What the guard tells one harness. */
export type Answer =
  /** With `rule`, an ask rule matched and the harness's own form of it will prompt. */
  | { decision: 'pass'; rule?: string }
  /** Without `rule`, the call could not be understood. */
  | { decision: 'deny' | 'ask'; rule?: string; message: string };
