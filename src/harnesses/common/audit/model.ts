import type { Format, Place, Problem } from '../../../files/documents/model.js';
import type { KeyPath, Value } from '../../../files/documents/value.js';
import type { Release } from '../../../lib/release.js';
import type { Subject } from '../../../model/subject.js';
import type { ListedHook } from '../hooks/reading.js';
import type { NativeRule, WrittenRule } from '../rules/reading.js';
import type { HarnessFiles } from '../../config-file.js';
import type { Subagents } from './subagents.js';

/** The ways in which one harness loses what its files seem to say. `checks/` reports them. */
export interface Audit {
  deadRules?(context: AuditContext): Flaw[];
  overrides?(context: AuditContext): Override[];
  switches?(context: AuditContext): Switch[];
  /** Servers written where the harness does not look for them. */
  lostServers?(context: AuditContext): Flaw[];
  /** References outside what every server's entry has, that nothing fills in. */
  unfilled?(context: AuditContext): Flaw[];
  strays?: Stray[];
  subagents?: Subagents;
  /** A path rule's spelling for the same path in any folder, where a plain path starts at the root. */
  atAnyDepth?(spelling: string): string;
  /** A server's `timeout` of under a second is passed over, rather than obeyed. */
  ignoresShortTimeouts?: boolean;
  /** What the harness refuses with no permission rule: by itself, or by its ignore file. */
  otherDenies?(files: HarnessFiles): Subject[];
  /** Prepares to tell the servers that a setting, outside their entries, keeps from starting. */
  switchedOff?(files: HarnessFiles): (server: string) => boolean;
  /** Files that the config names, and that the harness cannot load the project without. */
  missingFiles?(context: AuditContext): Flaw[];
  /** Keys that hold rules or hooks, so that writing one twice loses the first. */
  ruleKeys?: KeyPath[];
  /** What the harness fills into a server's entry, other than variables. */
  placeholders?: RegExp;
  /** For a harness that expands nothing: how else a field gets a variable, as a repair. */
  passVariable?(field: string, variable: string): string | undefined;
  /** Variables that it keeps from a server, in the fields whose name starts with `within`. */
  withheld?: { variables: string[]; within: string };
}

export interface AuditContext extends ProjectContext {
  files: HarnessFiles;
  /** The names of the servers that the project gives this harness. */
  servers: ReadonlySet<string>;
  /** Its rules and hooks, as it has read them. */
  rules: NativeRule[];
  hooks: ListedHook[];
  /** The rule at this place achieves what the policy asks for, and so need not be examined. */
  isCompiled: (at: Place) => boolean;
}

/** The project beyond one harness's files. */
export interface ProjectContext {
  /** The project's path below the git root, ending in `/`, or empty at the root. */
  prefix: string;
  /** What a file outside the harness's own list holds. */
  read(file: string, format: Format): Value | undefined;
  text: (file: string) => string | undefined;
  /** The paths that a glob names. */
  matching: (glob: string) => string[];
  /** The names in a folder of the project. A file has none. */
  names: (folder: string) => string[];
  /** Whether nothing is at the path, and `.gitignore` does not leave it to each checkout. */
  isMissing: (path: string) => boolean;
  /** Whether the path leads through a symbolic link. */
  isLinked: (path: string) => boolean;
  /** The subfolders in which somebody might start a session, and one of these files may be. */
  subfolders(files: readonly string[]): string[];
}

export interface Flaw extends Problem {
  server?: string;
  /** Worth knowing, and no protection is lost by it. */
  harmless?: boolean;
  /** The release that first found this kind of flaw. Absent for those of the first release. */
  since?: Release;
}

/** A line that defeats a deny or ask rule. */
export interface Override {
  at: Place;
  /** What the line is, to open a sentence: "This later allow". */
  cause: string;
  /** Why it wins, as a sentence. */
  reason: string;
  repair: string;
  defeated: Pick<WrittenRule, 'spelling' | 'at'>;
  /** It reads as an exception made on purpose, so it counts only against a rule of the policy. */
  deliberate?: boolean;
  /** It holds only for one agent or one folder. */
  local?: boolean;
  /** `sync` can put a rule of the policy after it. */
  mendable?: boolean;
  since?: Release;
}

/** A setting that switches off prompts, hooks or the sandbox. */
export interface Switch extends Flaw {
  /** The guard is among what it stops. */
  stopsGuard?: boolean;
  /** It stops some hooks only. Otherwise what stops the guard stops them all. */
  isSelective?: boolean;
}

/** A file that people write for this harness, and that it never opens. */
export interface Stray {
  /** A glob. */
  path: string;
  holds: 'rules' | 'servers' | 'hooks';
  repair: string;
  since?: Release;
}

/** Why a rule can never match, and what to write instead. */
export interface RuleFault {
  why: string;
  repair: string;
  harmless?: boolean;
  since?: Release;
}

export function respelt(why: string, ...spellings: string[]): RuleFault {
  return { why, repair: `Write ${spellings.map((text) => `\`${text}\``).join(' and ')}.` };
}

export function deadRule(spelling: string, at: Place, fault: RuleFault | undefined): Flaw[] {
  if (!fault) return [];
  const { why, ...rest } = fault;
  return [{ ...rest, at, message: `\`${spelling}\` does not do what it says: ${why}.` }];
}

/** Those of the rules that never match what they name. */
export function deadAmong(rules: NativeRule[], { isCompiled }: AuditContext): Flaw[] {
  return rules.flatMap(({ spelling, at, sense }) =>
    isCompiled(at) ? [] : deadRule(spelling, at, sense().fault),
  );
}

/** Files of hooks that people make up, or carry over from a plugin or another harness. */
export function strayHooks(path: string, home: string): Stray {
  return { path, holds: 'hooks', repair: `Move the hooks to ${home}.`, since: '1.1.0' };
}
