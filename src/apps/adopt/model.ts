import type { Place } from '../../files/documents/model.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { StatedRule, StatedServer } from '../../policy/source-form.js';

/** A rule or server that stays in its harness's file, outside the policy. */
export interface LeftAlone {
  kind: 'rule' | 'server';
  name: string;
  harness?: HarnessId;
  file: string;
  reason: string;
}

/** A literal credential that became a reference. */
export interface Replaced {
  server: string;
  variable: string;
  file: string;
}

export interface FoundRule extends StatedRule {
  name: string;
  at: Place;
  /** The agents whose files have it. None when another tool's source declares it. */
  heldBy: HarnessId[];
  /** The other agents' allows that it would overrule, for which it stays with its own. */
  conflicts?: Conflict[];
}

/** An agent's explicit allow of something that another agent's rule stops. */
export interface Conflict {
  harness: HarnessId;
  spelling: string;
  file: string;
}

export interface FoundServer extends StatedServer {
  name: string;
  at: Place;
  replaced: Replaced[];
}

/** What a project's files hold, sorted into what a policy can take over and what it cannot. */
export interface Found {
  harnesses: HarnessId[];
  rules: FoundRule[];
  servers: FoundServer[];
  left: LeftAlone[];
}
