import { isLaterRelease, type Release } from '../../lib/release.js';
import { LOCK_FILE } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import { CHECKS } from '../registry.js';
import type { UnlocatedFinding } from './findings.js';

/** What an upgrade may do with a finding that earlier releases did not make. */
export interface Grace {
  /** The finding is at most a warning. */
  isCapped: boolean;
  /** Its release, when a `sync` has yet to take that up. Then `--strict` lets it pass. */
  newIn?: Release;
}

/** Prepares to tell the findings that are newer than the project's last `sync`. */
export function graceIn(project: Project, base?: Project): (finding: UnlocatedFinding) => Grace {
  // A pull request can edit the lock, so an earlier number than the base's gains it nothing.
  const synced = [project, base].flatMap((one) =>
    one?.workspace.kind(LOCK_FILE) === undefined ? [] : one.lock.release,
  );

  return ({ check, since = CHECKS[check].since }) => {
    if (since === undefined) return { isCapped: false };
    // An audit has no `sync` to wait for, so there a new finding stays an ordinary warning.
    if (synced.length === 0) return { isCapped: project.mode !== 'policy' };
    const isNew = synced.every((release) => isLaterRelease(since, release));
    return isNew ? { isCapped: true, newIn: since } : { isCapped: false };
  };
}
