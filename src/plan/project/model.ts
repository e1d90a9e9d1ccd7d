import type { Compiled, Setup } from '../compile/model.js';
import type { Problem } from '../../files/documents/model.js';
import type { Lock } from '../lock/model.js';
import type { Drift, Plan } from '../model.js';
import type { Policy } from '../../model/policy.js';
import type { Mode } from '../../model/report.js';
import type { Workspace } from '../../files/workspace/workspace.js';

/** The other tool that writes the files of a project in `foreign` mode. */
export interface Generator {
  /** What to run to write them again, to follow "Run". */
  regenerate: string;
  /** What is missing of the things that checkrein does not compile for it. */
  drift: Drift[];
  /** The servers that it registers for its tools, which its source does not spell out. */
  toolServers: ReadonlySet<string>;
}

/** What a project is to be checked against. */
export interface PolicySource {
  mode: Mode;
  /** Empty in an audit. */
  policy: Policy;
  lock: Lock;
  /** Why the source or the lock does not load. */
  problems: Problem[];
  generator?: Generator;
}

/** One of the policy's `folders`. All its paths are relative to that folder. */
export interface Folder extends Pick<Project, 'workspace' | 'policy' | 'setups' | 'compiled'> {
  path: string;
}

/** A project after load, compile and plan: all that a check may look at. */
export interface Project extends PolicySource {
  workspace: Workspace;
  /** One for every harness of the registry. */
  setups: Setup[];
  folders: Folder[];
  /** For the root and the folders together. Empty when the source does not load. */
  compiled: Compiled;
  plan: Plan;
  /** YYYY-MM-DD, in UTC. */
  today: string;
}
