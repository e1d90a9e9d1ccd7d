import type { Place, Problem } from '../files/documents/model.js';
import type { FileChange } from '../files/workspace/tree.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Moved } from '../model/report.js';
import type { FileRecord, Lock, Owner, OwnerKind } from './lock/model.js';

/** One way in which the project's files differ from the compiled policy. */
export interface Drift {
  /**
   * - `missing`, `edited`: the entry is absent, or present in a form that lacks its effect.
   * - `repeated`: it is there a second time, and so would take effect twice.
   * - `ineffective`: it is there as we write it, and the harness still does not apply it.
   * - `stale`: we recorded it, and it has left the policy.
   * - `outdated`: it has its effect, and would now be written differently.
   */
  state: 'missing' | 'edited' | 'repeated' | 'ineffective' | 'stale' | 'outdated';
  kind: OwnerKind;
  name: string;
  harness?: HarnessId;
  /** The entry or, when it is missing, where it belongs. */
  at: Place;
  source?: Place;
  /** For an entry that is a short string: that string. */
  spelling?: string;
  /** It was there before checkrein, so only `--force` removes it. */
  adopted?: boolean;
  /** For a server. */
  field?: string;
  moved?: Moved;
  /** Repairing it discards a hand edit, so `sync` refuses without `--force`. */
  needsForce?: boolean;
  /** A stale file that we never wrote: it was added to a folder that is generated as a whole. */
  surplus?: boolean;
  /** The file is a source, or a link to one. Only a person can repair that, so `sync` refuses. */
  isSource?: boolean;
}

export interface Plan {
  drift: Drift[];
  /** In a safe order to apply. `changesWithLock` adds the lock. Paths are relative to the project. */
  changes: FileChange[];
  /** The lock that goes with the changed files. It is worked out when first asked for. */
  lock: () => Lock;
  /** Files that we need to change and must not. With any, nothing may be written. */
  obstacles: (Problem & { harness?: HarnessId })[];
}

export interface PlanOptions {
  /** Also remove the adopted entries that have left the policy. */
  force: boolean;
  /** The real paths of the files that copies are made from. */
  sources?: ReadonlySet<string>;
  /** Entries to leave in place and forget, rather than remove. */
  keep?: (owners: Owner[]) => boolean;
}

export interface FilePlan {
  drift: Drift[];
  record: () => FileRecord;
  change?: FileChange;
  obstacle?: Problem;
}
