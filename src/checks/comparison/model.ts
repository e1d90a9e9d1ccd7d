import type { Draft } from '../check.js';
import type { Workspace } from '../../files/workspace/workspace.js';

/** The project before the change under review, or a sentence that says why it cannot be read. */
export type Base = { workspace: Workspace } | { unavailable: string; repair?: string };

/** One way in which a policy lets agents do more than an earlier one did. */
export type Weakening = Omit<Draft, 'repair'> & {
  /** What undoes it, to follow "If that is not intended,". */
  undo: string;
};
