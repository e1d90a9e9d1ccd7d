import type { Finding } from '../../../model/report.js';
import type { FileChange } from '../../../files/workspace/tree.js';
import type { Workspace } from '../../../files/workspace/workspace.js';

/** One project's part of a pull request. Its paths are relative to the git root. */
export interface Planned {
  changes: FileChange[];
  /** What `check` finds after them. */
  remaining: Finding[];
}

/** Why a project that needs changes gets none, in sentences. */
export interface Withheld {
  withheld: string;
}

/** A kind of pull request: the fix-up, or the update of a shared policy. */
export interface Proposer<Part extends Planned> {
  /** As a sentence names it: "fix-up pull request". */
  name: string;
  title(parts: Part[]): string;
  /** Follows `fix-branch` in the name of its branch. */
  branchSuffix: string;
  /** The description that it is closed with. */
  obsolete: string;
  /** Undefined when the project needs nothing. It may run several times, so it has no effects. */
  plan(workspace: Workspace): Part | Withheld | undefined;
  /** Its description, in Markdown. `commit` is the one that the parts were planned on. */
  describe(parts: Part[], commit: string): string;
}

/** Changes to offer as a pull request. Their paths are relative to the git root. */
export interface Proposal {
  title: string;
  /** Markdown. */
  body: string;
  /** The tip of the base, on which the changes were planned. */
  parent: string;
  changes: FileChange[];
}

/** Where a proposal goes. */
export interface Target {
  branch: string;
  base: string;
  labels: string[];
}

export interface PullRequestLink {
  number: number;
  url: string;
}

/** How a pull request was left. Only the first three wrote to it. */
export type Outcome =
  /** `unfinished` says why a last step failed: adding the labels, or deleting the branch. */
  | { state: 'created' | 'updated' | 'closed'; pull: PullRequestLink; unfinished?: string }
  /** It is open and already holds this proposal. */
  | { state: 'current'; pull: PullRequestLink; unfinished?: string }
  /** A person closed this same proposal. */
  | { state: 'rejected'; pull: PullRequestLink }
  /** The branch holds a commit that is not ours. */
  | { state: 'edited'; pull?: PullRequestLink }
  /** The branch is written, and GitHub would not open the pull request. */
  | { state: 'unopened'; reason: string; pull?: never }
  | { state: 'unneeded'; pull?: never };
