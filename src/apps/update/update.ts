import { weakenings } from '../../checks/comparison/weakenings.js';
import type { Draft } from '../../checks/check.js';
import type { Problem } from '../../files/documents/model.js';
import { Failure } from '../../lib/failure.js';
import { readLock } from '../../plan/lock/read.js';
import { isFromNewerRelease, wholeFiles, type Lock } from '../../plan/lock/model.js';
import { lockChange } from '../../plan/lock/changes.js';
import { loadPolicy } from '../../policy/load.js';
import { LOCK_FILE, type Policy, type SharedSource } from '../../model/policy.js';
import { NOT_FETCHED } from '../../policy/includes/shared-includes.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import {
  lookUpLatest,
  pinOf,
  updateAvailable,
  type Latest,
} from '../../checks/shared-policies/latest.js';
import type { Origins } from '../../checks/shared-policies/origins.js';
import { renderLock } from '../../plan/lock/render.js';
import { copyChanges } from './copy-changes.js';
import { handedBack } from './hand-back.js';
import { ruleChanges, type RuleChanges } from './rule-changes.js';

/** Where a shared policy's pin goes. */
export interface Move extends SharedSource {
  /** Absent when it was not pinned at this ref. */
  from?: string;
  to: string;
  /** Its files differ from the pinned ones. */
  changed: boolean;
}

/** What `checkrein update` does. The harnesses' files are left to `sync`. */
export interface Update extends RuleChanges {
  /** The copies, and last the lock. None when there are problems. */
  changes: FileChange[];
  /** Some shared policy has changed at its origin. */
  available: boolean;
  /** One for each shared policy whose origin was read. */
  moves: Move[];
  /** What agents may do afterwards and could not before, in sentences. */
  weakenings: string[];
  /** The `update-available` findings. */
  news: Draft[];
  /** The `lookup-failed` findings. Those shared policies stay as they are. */
  failures: Draft[];
  /** Why the policy would not load afterwards. Their places are in `after`. */
  problems: Problem[];
  /** The project as it would be, also when there are problems. */
  after: Workspace;
}

/** `edits` to the source come first, and are among the changes. */
export function planUpdate(
  workspace: Workspace,
  origins: Origins,
  edits: FileChange[] = [],
): Update {
  const { lock, problems: lockProblems } = readLock(workspace);
  if (isFromNewerRelease(lock)) {
    throw new Failure(
      `${LOCK_FILE} was written by checkrein ${lock.release}. Upgrade to that release.`,
    );
  }

  // Updating may be the repair for what is wrong now, so only what is wrong afterwards counts.
  const before = loadPolicy(workspace, lock.shared, wholeFiles(lock)).policy;
  const { shared } =
    edits.length > 0
      ? loadPolicy(withChanges(workspace, edits), lock.shared, wholeFiles(lock)).policy
      : before;
  const { found, failures } = lookUpLatest(shared, origins);
  const unread = shared.filter((include) => !found.some((one) => one.include === include));

  const pins = [...found.map(pinOf), ...unread.flatMap(({ pin }) => pin ?? [])];
  const copies = new Map(found.flatMap(({ copy }) => [...copy]));
  const sources = [
    ...edits,
    ...copyChanges(
      workspace,
      copies,
      unread.map(({ folder }) => folder),
    ),
  ];

  const loaded = loadPolicy(withChanges(workspace, sources), pins, wholeFiles(lock));
  // A policy that is still not fetched is one whose origin failed, and that is the finding.
  const mistakes = loaded.problems.filter(({ message }) => message !== NOT_FETCHED.message);
  const problems = [...lockProblems, ...mistakes];
  const policy = problems.length === 0 ? loaded.policy : before;
  const next = { ...handedBack(lock, before, policy), shared: pins };
  const changes = [...sources, ...lockChanges(workspace, lock, next)];
  const after = withChanges(workspace, changes);
  const news = found.filter(({ changed }) => changed);

  return {
    changes: problems.length === 0 ? changes : [],
    available: news.length > 0,
    moves: found.map((latest) => moveOf(latest, before)),
    ...ruleChanges(before, policy),
    weakenings: weakenings(before, policy, after).map(({ message }) => message),
    news: news.map(updateAvailable),
    failures,
    problems,
    after: lockProblems.length > 0 ? workspace : after,
  };
}

/** `before` has the pin of an include whose ref has just been changed. */
function moveOf({ include, commit, changed }: Latest, before: Policy): Move {
  const { git, ref, path, folder } = include;
  const pin = before.shared.find((earlier) => earlier.folder === folder)?.pin;
  return { git, ref, path, ...(pin && { from: pin.commit }), to: commit, changed };
}

function lockChanges(workspace: Workspace, lock: Lock, next: Lock): FileChange[] {
  const text = renderLock(next);
  return text === renderLock(lock) ? [] : [lockChange(workspace, text)];
}
