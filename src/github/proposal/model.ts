import type { FileChange } from '../../workspace/tree.js';

/** Changes to offer as a pull request. Their paths are relative to the git root. */
export interface Proposal {
  title: string;
  /** Markdown. */
  body: string;
  changes: FileChange[];
}

/** Where a proposal goes. */
export interface Target {
  branch: string;
  base: string;
  /** The tip of `base`, on which the changes were planned. */
  commit: string;
  labels: string[];
}

export interface PullRequestLink {
  number: number;
  url: string;
}

/** How a pull request was left. Only the first three wrote to it. */
export type Outcome =
  | { state: 'created' | 'updated' | 'closed'; pull: PullRequestLink }
  /** It is open and already holds this proposal. */
  | { state: 'current'; pull: PullRequestLink }
  /** A person closed this same proposal. */
  | { state: 'rejected'; pull: PullRequestLink }
  /** The branch holds a commit that is not ours. */
  | { state: 'edited'; pull?: PullRequestLink }
  /** The branch is written, and GitHub would not open the pull request. */
  | { state: 'unopened'; reason: string }
  | { state: 'unneeded' };
