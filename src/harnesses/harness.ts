import type { Place } from '../files/documents/model.js';
import type { KeyPath, Table, Value } from '../files/documents/value.js';
import type { Connection, Effect, Policy, Reference, Rule, Subject } from '../model/policy.js';
import type { Audit } from './common/audit/model.js';
import type { GuardWiring } from './common/guard/wiring.js';
import type { HookDialect } from './common/hooks/dialect.js';
import type { InstructionsFault } from './common/instructions.js';
import type { LocalSetup } from './common/local-setup.js';
import type { Predictor } from './common/prediction/model.js';
import type { Machine, UserTable } from './common/servers/user-tables.js';
import type { SkillDialect } from './common/skills.js';
import type { ConfigFile, HarnessFiles } from './config-file.js';
import type { Entry, Provision } from './entry.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Support } from '../model/level.js';

/** All that checkrein knows about one coding agent. Its functions are pure. */
export interface Harness {
  id: HarnessId;
  /** As its maker spells it. */
  name: string;
  /** In the order in which it loads them. */
  files: ConfigFile[];
  /** False when, started in a subfolder, it ignores the rules at the project's root. */
  looksUpward: boolean;
  rules: RuleDialect;
  /** Absent when no project file can stop a call. */
  predict?: Predictor;
  /** Absent when it has no hook that the guard can use. */
  guard?: GuardWiring;
  /** Absent when `doctor` knows nothing of it on a person's machine. */
  localSetup?: LocalSetup;
  /** Absent when it runs no hooks of a project. */
  hooks?: HookDialect;
  servers: ServerDialect;
  skills: SkillDialect;
  /** Absent when it always reads AGENTS.md. */
  instructions?: InstructionsFault;
  audit: Audit;
  /** Where one person's own servers are. Only `mcp list --user` looks there. */
  userServers?: (machine: Machine) => UserTable[];
}

export interface CompileContext {
  policy: Policy;
  files: HarnessFiles;
  /** The project's path below the git root, ending in `/`, or empty at the root. */
  prefix: string;
  /** Every server that this harness has once synced, with the table that declares it. */
  servers: ReadonlyMap<string, ServerTable>;
  /** Whether the lock says that checkrein wrote this key, rather than a person. */
  wrote(file: string, path: KeyPath): boolean;
}

export interface CompiledRule {
  support: Support;
  entries: Entry[];
}

/** A deny or ask rule as it stands in a harness's own file. */
export interface NativeRule {
  effect: Effect;
  /** The same rule in a policy's terms, when a policy can say it. */
  subject?: Subject;
  /**
   * Otherwise the nearest that a policy can say, good enough to compare harnesses by. A command of
   * no words, or the path `**`, stands for a rule that may be about any.
   */
  near?: Subject;
  /** It names an MCP tool, of none of the project's servers, in a way that cannot be taken apart. */
  serverless?: boolean;
  /** As the harness spells it. */
  spelling: string;
  reason?: string;
  at: Place;
}

export interface RuleDialect {
  /** Prepares once, so that compiling a rule costs the same however many there are. */
  compiler(context: CompileContext): (rule: Rule) => CompiledRule;
  /** What the rules in the loaded files achieve. */
  provisions(files: HarnessFiles): Provision[];
  /** The deny and ask rules in the shared files, whoever wrote them. */
  written(files: HarnessFiles): NativeRule[];
}

/** A table of servers, by name. */
export interface ServerTable {
  file: string;
  path: KeyPath;
}

/** One field of a server, as a harness would understand it. */
export interface ServerField {
  /** The portable name: `transport`, `command`, `args`, `url`, `env.NAME`, `headers.Name`… */
  name: string;
  /** Equal for two spellings that have the same effect. */
  meaning: string;
  /** A second meaning that it serves, as when a harness tries HTTP and then SSE. */
  alsoMeans?: string;
  /** Where in the server's entry it is spelt. Empty when it is only implied. */
  at: KeyPath[];
}

export interface ServerReading {
  /** Absent when the harness would not start the entry at all. */
  connection?: Connection;
  fields: ServerField[];
}

/** How a harness spells a variable. */
export interface ReferenceSyntax {
  /** For `parseTemplate`. */
  pattern: RegExp;
  spell: (reference: Reference) => string;
  fallbacks: boolean;
}

export interface Refusal {
  reason: string;
  repair: string;
}

export interface ServerDialect {
  /** Where the harness finds servers. For one name, a later table wins. */
  tables(files: HarnessFiles): ServerTable[];
  /** Tables of other harnesses that it reads as well, and that checkrein does not rely on. */
  alsoReads?: ServerTable[];
  /** Where ours go. The default is the last of `tables`. */
  target?: ServerTable;
  /** True when entries of one name in several tables are merged key by key. */
  merges?: boolean;
  /** True when it finds the root's servers from a subfolder, although not the root's rules. */
  looksUpward?: boolean;
  /** True when an entry can be switched off. Elsewhere a disabled server is left out. */
  canDisable: boolean;
  /** Absent when the harness passes every string on as it is. */
  references?: ReferenceSyntax;
  /** Why the harness cannot express this server, and what would work instead. */
  refusal?: (name: string, connection: Connection) => Refusal | undefined;
  render(connection: Connection): Table;
  read(entry: Value): ServerReading;
}
