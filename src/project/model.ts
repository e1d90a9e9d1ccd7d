import type { Compiled } from '../compile/model.js';
import type { Problem } from '../documents/model.js';
import type { HarnessFiles } from '../harnesses/config-file.js';
import type { Harness } from '../harnesses/harness.js';
import type { Lock } from '../plan/lock.js';
import type { Plan } from '../plan/model.js';
import type { Policy } from '../policy/model.js';
import type { Mode } from '../reports/model.js';
import type { Workspace } from '../workspace/workspace.js';

/** A harness, with the project's files as it finds them. */
export interface Setup {
  harness: Harness;
  files: HarnessFiles;
  /** The policy lists it or, with no policy, it has files of its own. */
  active: boolean;
}

/** A project after load, compile and plan: all that a check may look at. */
export interface Project {
  workspace: Workspace;
  mode: Mode;
  /** Empty in an audit, and when the source does not load. */
  policy: Policy;
  /** Why the source or the lock does not load. */
  problems: Problem[];
  lock: Lock;
  /** One for every harness of the registry. */
  setups: Setup[];
  compiled: Compiled;
  plan: Plan;
  /** YYYY-MM-DD, in UTC. */
  today: string;
}
