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
}

export interface FoundServer extends StatedServer {
  name: string;
  harnesses: HarnessId[];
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
