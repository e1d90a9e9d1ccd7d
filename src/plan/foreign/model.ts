import type { Problem } from '../../files/documents/model.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { EntryRecord } from '../lock/model.js';
import type { Drift } from '../model.js';
import type { Acceptance, Server } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import type { Workspace } from '../../files/workspace/workspace.js';

/** What another tool's source asks of one harness. */
export interface Install {
  harness: HarnessId;
  rules: Rule[];
  servers: Server[];
  /** The same servers as the tool last wrote them, where it keeps a record. */
  lastWritten: Server[];
}

/** Another tool's source, in checkrein's terms. */
export interface ForeignSource {
  /** What to run to regenerate the files, to follow "Run". */
  regenerate: string;
  /** The main one first. */
  files: string[];
  installs: Install[];
  acceptances: Acceptance[];
  /** The rules that the tool says it wrote, by file. */
  written: [string, EntryRecord][];
  /** What is missing of its hooks, skills and tools, which checkrein does not compile for it. */
  drift: Drift[];
  /** The servers that stand for its tools. */
  toolServers: string[];
  problems: Problem[];
  /** The declared servers in an earlier commit. */
  serversIn(earlier: Workspace): Server[];
}
