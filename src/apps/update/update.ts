import { weakenings } from '../../checks/comparison/weakenings.js';
import type { Draft } from '../../checks/check.js';
import type { Problem } from '../../files/documents/model.js';
import { canonical } from '../../files/documents/value.js';
import { Failure } from '../../lib/failure.js';
import { readLock } from '../../plan/lock/read.js';
import { isFromNewerRelease, LOCK_FILE, wholeFiles, type Lock } from '../../plan/lock/model.js';
import { lockChange } from '../../plan/lock/changes.js';
import { loadPolicy } from '../../policy/load.js';
import type { Policy, SharedPin, SharedSource } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import { NOT_FETCHED } from '../../policy/includes/shared-includes.js';
import { ruleSource } from '../../policy/source-form.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { fingerprintsOf } from '../../checks/shared-policies/copy.js';
import { lookUpLatest, updateAvailable, type Latest } from '../../checks/shared-policies/latest.js';
import type { Origins } from '../../checks/shared-policies/origins.js';
import { renderLock } from '../../plan/lock/render.js';
import { copyChanges } from './copy-changes.js';

/** Where a shared policy's pin goes. */
export interface Move extends SharedSource {
  /** Absent when it was not pinned at this ref. */
  from?: string;
  to: string;
  /** Its files differ from the pinned ones. */
  changed: boolean;
}

/** What `checkrein update` does. The harnesses' files are left to `sync`. */
export interface Update {
  /** The copies, and last the lock. None when there are problems. */
  changes: FileChange[];
  /** Some shared policy has changed at its origin. */
  available: boolean;
  /** One for each shared policy whose origin was read. */
  moves: Move[];
  added: Rule[];
  dropped: Rule[];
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

export function planUpdate(workspace: Workspace, origins: Origins): Update {
  const { lock, problems: lockProblems } = readLock(workspace);
  if (isFromNewerRelease(lock)) {
    throw new Failure(
      `${LOCK_FILE} was written by checkrein ${lock.release}. Upgrade to that release.`,
    );
  }

  // Updating may be the repair for what is wrong now, so only what is wrong afterwards counts.
  const before = loadPolicy(workspace, lock.shared, wholeFiles(lock)).policy;
  const { found, failures } = lookUpLatest(before.shared, origins);
  const unread = before.shared.filter((include) => !found.some((one) => one.include === include));

  const pins = [...found.map(pinOf), ...unread.flatMap(({ pin }) => pin ?? [])];
  const copies = new Map(found.flatMap(({ copy }) => [...copy]));
  const changes = [
    ...copyChanges(
      workspace,
      copies,
      unread.map(({ folder }) => folder),
    ),
    ...lockChanges(workspace, lock, pins),
  ];

  const after = withChanges(workspace, changes);
  const loaded = loadPolicy(after, pins, wholeFiles(lock));
  // A policy that is still not fetched is one whose origin failed, and that is the finding.
  const mistakes = loaded.problems.filter(({ message }) => message !== NOT_FETCHED.message);
  const problems = [...lockProblems, ...mistakes];
  const policy = problems.length === 0 ? loaded.policy : before;
  const news = found.filter(({ changed }) => changed);

  return {
    changes: problems.length === 0 ? changes : [],
    available: news.length > 0,
    moves: found.map(moveOf),
    added: rulesOnlyIn(policy, before),
    dropped: rulesOnlyIn(before, policy),
    weakenings: weakenings(before, policy, after).map(({ message }) => message),
    news: news.map(updateAvailable),
    failures,
    problems,
    after: lockProblems.length > 0 ? workspace : after,
  };
}

function pinOf({ include: { git, ref, path }, commit, copy }: Latest): SharedPin {
  return { git, ref, path, commit, files: fingerprintsOf(copy) };
}

function moveOf({ include: { git, ref, path, pin }, commit, changed }: Latest): Move {
  return { git, ref, path, ...(pin && { from: pin.commit }), to: commit, changed };
}

function lockChanges(workspace: Workspace, lock: Lock, shared: SharedPin[]): FileChange[] {
  const text = renderLock({ ...lock, shared });
  return text === renderLock(lock) ? [] : [lockChange(workspace, text)];
}

/** A rule whose effect or subject changed is on both lists, even when it kept its `id`. */
function rulesOnlyIn(policy: Policy, other: Policy): Rule[] {
  const meaning = ({ effect, subject }: Rule): string => canonical(ruleSource({ effect, subject }));
  const others = new Set(other.rules.map(meaning));
  return policy.rules.filter((rule) => !others.has(meaning(rule)));
}
