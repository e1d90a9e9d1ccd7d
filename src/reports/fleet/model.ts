/** Worst first, which is the order of the table. */
export const STATES = [
  'failed',
  'no-report',
  'drifted',
  'findings',
  'overdue',
  'blocked',
  'no-policy',
  'outdated',
  'clean',
] as const;

/**
 * - `failed`: the scan could not run, or its report cannot be read.
 * - `drifted`: the check failed, and the files differ from the policy.
 * - `findings`: the check failed for another reason.
 * - `overdue`, `blocked`: it failed only as an update is past the floor's limit, or cannot be made.
 * - `outdated`: the check passed, and a shared policy has changed since it was pinned.
 */
export type State = (typeof STATES)[number];

export interface SharedVersion {
  git: string;
  path: string;
  ref: string;
  commit: string;
}

export interface AcceptedGap {
  check: string;
  harness?: string;
  /** The rule, server, hook or file. */
  about: string;
  reason?: string;
  until?: string;
}

export interface Standing {
  /** `owner/name` or, for a report that names none, the report's file. */
  repository: string;
  state: State;
  /** Whether this repository makes the command exit with 1. */
  fails: boolean;
  commit: string | null;
  errors: number;
  warnings: number;
  /** The checks with an error or a warning. */
  checks: string[];
  shared: SharedVersion[];
  accepted: AcceptedGap[];
  /** Why the state is `failed`. */
  error?: string;
}

/** The result of `report`, exactly as `--format json` prints it. */
export interface Fleet {
  version: 1;
  status: 'clean' | 'findings';
  totals: Record<State, number>;
  repositories: Standing[];
  /** Each pinned commit of each shared policy, and who is on it. */
  shared: (SharedVersion & { repositories: string[] })[];
}

export function blankStanding(repository: string, state: State, error?: string): Standing {
  const nothing = { commit: null, errors: 0, warnings: 0, checks: [], shared: [], accepted: [] };
  return { repository, state, fails: true, ...nothing, error };
}
