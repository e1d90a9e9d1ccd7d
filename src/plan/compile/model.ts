import type { Place } from '../../files/documents/model.js';
import type { Table, Value } from '../../files/documents/value.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { Release } from '../../lib/release.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Support } from '../../model/level.js';
import type { Policy, Server } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import type { Entry, Provision } from '../../harnesses/entry.js';
import type { HarnessSetup, ServerTable } from '../../harnesses/harness.js';
import type { Lock } from '../lock/model.js';

export interface Setup extends HarnessSetup {
  /** The policy lists it or, with no policy, it has files of its own. */
  active: boolean;
}

export interface CompileInput {
  workspace: Workspace;
  policy: Policy;
  lock: Lock;
  /** Whether adopted entries that have left the policy are going too. */
  force: boolean;
  /** From the folder being compiled up to the project's root: empty, or such as `../../`. */
  toRoot: string;
  /** Every harness of the registry. The listed ones are `active`. */
  setups: Setup[];
}

/** The part of the policy that an entry serves. */
export interface Purpose {
  kind: 'rule' | 'hook' | 'guard' | 'skill' | 'tool' | 'contract' | 'preset';
  name: string;
  origin: Place;
}

export interface WantedEntry {
  entry: Entry;
  purpose: Purpose;
  /** Absent only for a whole file that serves no harness in particular. */
  harness?: HarnessId;
  /** The one of the policy's `folders` that it is for. */
  folder?: string;
}

/** What one harness's files achieve already, at the project's root or in one of its `folders`. */
export interface Provisions {
  harness: HarnessId;
  folder?: string;
  provisions: Provision[];
}

export interface WantedServer {
  server: Server;
  harness: HarnessId;
  table: ServerTable;
  /** As it is written when missing. Harnesses that share the entry all understand this spelling. */
  entry: Table;
  /** What earlier files say of this server, where the harness merges them. */
  beneath?: Value;
}

/** Something in the policy that a listed harness cannot take. `sync` refuses until it is accepted. */
export interface Gap {
  kind: 'rule' | 'server' | 'hook';
  name: string;
  harness: HarnessId;
  /** A sentence that says why. */
  reason: string;
  /** What would close the gap, other than accepting it. */
  repair?: string;
  /** The agent has gained the guard since the last sync, so the next one closes the gap. */
  isClosedBySync?: boolean;
  /** The release that found the gap, where earlier ones saw none. */
  since?: Release;
  origin: Place;
}

export interface RuleCoverage {
  rule: Rule;
  harness: HarnessId;
  support: Support;
  /** The guard is part of the mechanism. */
  guarded: boolean;
  /** So is a rule in the harness's own files, beside the guard. */
  alsoNative?: boolean;
}

/** The same for masking, or for a setting of `[lockdown]`. */
export interface ProtectionCoverage extends Omit<RuleCoverage, 'rule'> {
  name: string;
}

/** What the policy asks of the project's files. Each kind of capability contributes a part. */
export interface Compiled {
  entries: WantedEntry[];
  servers: WantedServer[];
  provisions: Provisions[];
  coverage: RuleCoverage[];
  protections: ProtectionCoverage[];
  gaps: Gap[];
  /** What `sync` tells the user: a step left to them, or something to mend. */
  notes: string[];
  standingNotes: StandingNote[];
}

/** A note that stays true. It is news only to a sync that changes one of the things that it is about. */
export interface StandingNote {
  text: string;
  kind: 'server' | 'hook';
  names: string[];
}
