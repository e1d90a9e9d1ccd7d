import type { Place } from '../files/documents/model.js';
import type { Release } from '../lib/release.js';
import type { Project } from '../plan/project/model.js';
import type { About, Severity } from '../model/report.js';

/** What a check says of one finding. It becomes an `UnlocatedFinding`, and then a `Finding`. */
export interface Draft extends About {
  at: Place;
  /** The part of the policy that asks for what drifted. */
  source?: Place;
  /** Only where it differs from the check's own. */
  severity?: Severity;
  /** The release that first made this kind of finding, where that is later than its check. */
  since?: Release;
  message: string;
  repair: string;
  repairCommand?: string;
}

export interface Check {
  severity: Severity;
  /** The release that added it. Absent for the checks of the first release. */
  since?: Release;
  /** One sentence. */
  summary: string;
  /** Why it matters and what to do, in Markdown. The reference and SARIF are made from it. */
  help: string;
  /** Absent where finding it needs more than the project's files, such as a base or a probe. */
  run?: (project: Project) => Draft[];
}
