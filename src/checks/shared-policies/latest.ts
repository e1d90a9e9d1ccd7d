import type { Draft } from '../check.js';
import type { SharedInclude } from '../../model/policy.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import { copyOf, differingFiles, fingerprintsOf, type SharedCopy } from './copy.js';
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
    message: `The shared policy ${sharedName(include)} could not be read at its origin. ${error.message}`,
    repair: origins.advice,
  };
}

export function updateAvailable({ include, commit }: Latest): Draft {
  const pinned = include.pin ? `, and the copy is of ${shortHash(include.pin.commit)}` : '';
  return {
    at: include.origin,
    message: `The shared policy ${sharedName(include)} has changed: \`${include.ref}\` is now at ${shortHash(commit)}${pinned}.`,
    repair: 'Run `checkrein update`, then `checkrein sync`, and commit the result.',
    repairCommand: 'checkrein update',
  };
}

export function shortHash(commit: string): string {
  return commit.slice(0, 7);
}
