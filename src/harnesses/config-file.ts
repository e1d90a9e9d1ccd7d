import type { Document, Format, Problem, QuirkKind } from '../files/documents/model.js';
import type { KeyPath, Table, Value } from '../files/documents/value.js';
import type { HookLayout } from './common/hooks/reading.js';
import type { ValueShape } from './common/validation.js';

/** A file of the project that a harness reads, and how strictly it reads it. */
export interface ConfigFile {
  /** From the project root. A glob stands for every file that it matches. */
  path: string;
  format: Format;
  /** The quirks that make the harness refuse or ignore the file. */
  rejects: QuirkKind[];
  /** What then happens, to follow the harness's name: "ignores the whole file". */
  consequence: string;
  /** Contents that parse, and that the harness still refuses or ignores the file over. */
  validate?: ValueShape;
  /** One developer's own settings. They can defeat a rule, but never count as holding one. */
  personal?: boolean;
  /** The harness does not read this file while that one exists. */
  shadowedBy?: string;
  /** It belongs to another harness or to the editor, so it is no sign that this one is in use. */
  borrowed?: boolean;
  /** For an editor's settings: whether they say anything about its agent. */
  concernsAgent?: (value: Value | undefined) => boolean;
  /** The harness repairs syntax that checkrein cannot read, so a parse error proves nothing. */
  lenient?: boolean;
  /** How it lists hooks, if it can hold any. */
  hooks?: HookLayout;

  /** A comment that opens the file when checkrein creates it. */
  header?: string;
  /** What a new file holds before any entry. */
  initial?: Table;
  /** A string at `path` is short for a table that holds it under `key`. */
  shorthand?: { path: KeyPath; key: string };
  /**
   * Names an item of the list at `path`, so that it is still recognised after an edit or a
   * respelling. Without a name, an item is recognised by its whole value.
   */
  identify?: (item: Value, path: KeyPath) => string | undefined;
  /** Divides an item of ours into which somebody has put something of their own. */
  split?: (item: Value) => { ours: Value; theirs: Value } | undefined;
  /** Where the harness goes by an item's position: what holds the place of one that has left. */
  vacancy?: Value;
  /** Knows the auxiliary entries that checkrein writes here. Without it, there are none. */
  auxiliaries?: AuxiliaryJudge;
}

/**
 * Tells whether an entry that the lock calls auxiliary is ours. `read` gives any of the harness's
 * files of the same format. An `unsure` one is reported, and only `--force` removes it.
 */
export type AuxiliaryJudge = (
  read: (file: string) => Value | undefined,
) => (entry: { path: string[]; value?: Value; previous?: Value }) => 'ours' | 'theirs' | 'unsure';

/** For auxiliary entries that are always one of a few values, at one path. */
export function fixedAuxiliaries(at: KeyPath, isOurs: (value: Value) => boolean): AuxiliaryJudge {
  return () =>
    ({ path, value, previous }) => {
      // What is put back in an entry's place could otherwise be a list of grants.
      const fits = path.join('\0') === at.join('\0') && !Array.isArray(previous);
      return fits && value !== undefined && isOurs(value) ? 'ours' : 'theirs';
    };
}

/** A config file that exists. */
export interface LoadedFile {
  /** As the harness names it, which may be through a link. */
  path: string;
  spec: ConfigFile;
  /** Absent when it cannot be read or parsed at all. */
  document?: Document;
  /** Why the harness would not get past its syntax. Such a file is never rewritten. */
  syntaxProblems: Problem[];
  /** What `validate` found. */
  contentProblems: Problem[];
  shadowed: boolean;
  /** The file itself is a symbolic link. */
  linked: boolean;
}

/** The project's files as one harness finds them. */
export interface HarnessFiles {
  /** In the order of the harness's `files`. */
  all: LoadedFile[];
  /** What a file holds, or undefined when it is absent or does not parse. */
  value(path: string): Value | undefined;
  /** Whether anything, declared or not, is at this path of the project. */
  exists(path: string): boolean;
}

/** Whether the harness would refuse or ignore the file, over its syntax or its contents. */
export function isRejected({ syntaxProblems, contentProblems }: LoadedFile): boolean {
  return syntaxProblems.length + contentProblems.length > 0;
}

/** The shared files that the harness really takes in. */
export function effectiveFiles(files: HarnessFiles): LoadedFile[] {
  return files.all.filter((file) => !file.spec.personal && !file.shadowed && !isRejected(file));
}

/** What a file holds, provided that it is one of those. */
export function effectiveValue(files: HarnessFiles, file: string): Value | undefined {
  return effectiveFiles(files).find(({ path }) => path === file)?.document?.value;
}
