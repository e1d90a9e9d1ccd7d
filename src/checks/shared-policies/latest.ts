import type { Draft } from '../check.js';
import { withChanges } from '../../files/workspace/overlay.js';
import { UPDATE_BLOCKED } from '../../model/findings.js';
import type { SharedInclude, SharedPin } from '../../model/policy.js';
import { wholeFiles } from '../../plan/lock/model.js';
import type { Project } from '../../plan/project/model.js';
import { loadPolicy } from '../../policy/load.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import { copyOf, differingFiles, fingerprintsOf, replacingCopy, type SharedCopy } from './copy.js';
import type { Origins } from './origins.js';
import { LookupFailure } from './run-git.js';

/** A shared policy as its origin publishes it now. */
export interface Latest {
  include: SharedInclude;
  commit: string;
  copy: SharedCopy;
  /** Its files differ from the pinned ones. A commit that touches only other files is no news. */
  changed: boolean;
}

/** Asks the origin of each include. `failures` are the `lookup-failed` findings for the rest. */
export function lookUpLatest(
  includes: SharedInclude[],
  origins: Origins,
): { found: Latest[]; failures: Draft[] } {
  const found: Latest[] = [];
  const failures: Draft[] = [];

  for (const include of includes) {
    try {
      found.push(latestOf(include, origins));
    } catch (error) {
      failures.push(lookupFailed(include, error, origins));
    }
  }
  return { found, failures };
}

function latestOf(include: SharedInclude, origins: Origins): Latest {
  const origin = origins.open(include.git);
  const commit = origin.tip(include.ref);
  if (commit === undefined) {
    throw new LookupFailure(`That repository has no branch, tag or commit \`${include.ref}\`.`);
  }

  const copy = copyOf(include, origin.files(commit));
  if (copy.size === 0) {
    throw new LookupFailure(`That repository has no such file at \`${include.ref}\`.`);
  }
  const changed = differingFiles(fingerprintsOf(copy), include.pin?.files ?? {}).length > 0;
  return { include, commit, copy, changed };
}

/** The finding for a caught `LookupFailure`. Any other error is thrown on. */
export function lookupFailed(include: SharedInclude, error: unknown, origins: Origins): Draft {
  if (!(error instanceof LookupFailure)) throw error;
  return {
    at: include.origin,
    message: `The shared policy ${sharedName(include)} could not be read from its repository. ${error.message}`,
    repair: origins.advice,
  };
}

export const RESTORE = {
  repair: 'Run `checkrein update`, then `checkrein sync`, and commit the result.',
  repairCommand: 'checkrein update',
};

export function pinOf({ include: { git, ref, path }, commit, copy }: Latest): SharedPin {
  return { git, ref, path, commit, files: fingerprintsOf(copy) };
}

/** The news of a change. It is an error when no update can bring it, as every later one waits too. */
export function newsFor({ workspace, lock, problems }: Project, latest: Latest): Draft {
  const news = updateAvailable(latest);
  if (problems.length > 0) return news;
  const { include, copy } = latest;
  const after = withChanges(workspace, replacingCopy(include, copy));
  const [obstacle] = loadPolicy(after, [pinOf(latest), ...lock.shared], wholeFiles(lock)).problems;
  if (!obstacle) return news;
  return {
    at: news.at,
    severity: 'error',
    since: '1.1.0',
    field: UPDATE_BLOCKED,
    message: `${news.message} Updates have stopped, because the policy would not load with it. ${obstacle.message}`,
    repair: `${obstacle.repair} ${RESTORE.repair}`,
  };
}

export function updateAvailable({ include, commit }: Latest): Draft {
  const pinned = include.pin ? `, and the copy is of ${shortHash(include.pin.commit)}` : '';
  return {
    at: include.origin,
    message: `The shared policy ${sharedName(include)} has changed: \`${include.ref}\` is now at ${shortHash(commit)}${pinned}.`,
    ...RESTORE,
  };
}

export function shortHash(commit: string): string {
  return commit.slice(0, 7);
}
