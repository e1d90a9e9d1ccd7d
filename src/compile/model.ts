import type { Place } from '../documents/model.js';
import type { Entry } from '../harnesses/entry.js';
import type { ServerTable, Support } from '../harnesses/harness.js';
import type { HarnessId } from '../harnesses/ids.js';
import type { Policy, Rule, Server } from '../policy/model.js';
import type { Setup } from '../project/model.js';
import type { Workspace } from '../workspace/workspace.js';

export interface CompileInput {
  workspace: Workspace;
  policy: Policy;
  /** Every harness of the registry. The listed ones are `active`. */
  setups: Setup[];
}

/** The part of the policy that an entry serves. */
export interface Purpose {
  kind: 'rule' | 'hook' | 'guard' | 'skill' | 'contract';
  name: string;
  origin: Place;
}

export interface WantedEntry {
  entry: Entry;
  purpose: Purpose;
  /** Absent only for a whole file that serves no harness in particular. */
  harness?: HarnessId;
}

export interface WantedServer {
  server: Server;
  harness: HarnessId;
  table: ServerTable;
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
  origin: Place;
}

export interface RuleCoverage {
  rule: Rule;
  harness: HarnessId;
  support: Support;
  /** The guard is part of the mechanism. */
  guarded: boolean;
}

/** What the policy asks of the project's files. Each kind of capability contributes a part. */
export interface Compiled {
  entries: WantedEntry[];
  servers: WantedServer[];
  coverage: RuleCoverage[];
  gaps: Gap[];
  /** What `sync` tells the user: a step left to them, or a grant that reaches further. */
  notes: string[];
}
