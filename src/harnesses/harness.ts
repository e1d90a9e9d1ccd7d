import type { Release } from '../lib/release.js';
import type { KeyPath, Table, Value } from '../files/documents/value.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Connection, Policy, Reference } from '../model/policy.js';
import type { Audit } from './common/audit/model.js';
import type { GuardWiring } from './common/guard.js';
import type { HookDialect } from './common/hooks/dialect.js';
import type { InstructionsFault } from './common/instructions.js';
import type { LocalSetup, Machine, UserTable } from './common/machine.js';
import type { RuleDialect } from './common/rules/dialect.js';
import type { SkillDialect } from './common/skills.js';
import type { Unsupported } from './common/unsupported.js';
import type { ConfigFile, HarnessFiles } from './config-file.js';
import type { LockdownDialect } from './common/protections.js';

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
  guard: GuardWiring | Unsupported;
  /** What a release has added that writes new entries, and how the harness was without it. */
  gained?: { in: Release; concerns(policy: Policy): boolean; before: Partial<Harness> };
  lockdown: LockdownDialect;
  hooks: HookDialect | Unsupported;
  servers: ServerDialect;
  skills: SkillDialect;
  instructions: InstructionsFault;
  audit: Audit;
  localSetup: LocalSetup | Unsupported;
  /** Where one person's own servers are. Only `mcp list --user` looks there. */
  userServers: ((machine: Machine) => UserTable[]) | Unsupported;
}

/** A harness, with the project's files as it finds them. */
export interface HarnessSetup {
  harness: Harness;
  files: HarnessFiles;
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
  /** Worked out when it is first called. */
  fields: () => ServerField[];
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
