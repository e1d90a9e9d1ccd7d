import type { Place, Problem } from '../documents/model.js';
import type { HarnessId } from '../harnesses/ids.js';
import type { Moved } from '../reports/model.js';
import type { FileChange } from '../workspace/tree.js';

/** One way in which the project's files differ from the compiled policy. */
export interface Drift {
  /**
   * - `missing`, `edited`: the entry is absent, or present in a form that lacks its effect.
   * - `stale`: we recorded it, and it has left the policy.
   * - `outdated`: it has its effect, and would now be written differently.
   */
  state: 'missing' | 'edited' | 'stale' | 'outdated';
  kind: 'rule' | 'server' | 'hook' | 'guard' | 'skill' | 'contract';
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
}

export interface Plan {
  drift: Drift[];
  /** In a safe order to apply, the lock included. Paths are relative to the project. */
  changes: FileChange[];
  /** Files that we need to change and must not. With any, nothing may be written. */
  obstacles: (Problem & { harness?: HarnessId })[];
}
