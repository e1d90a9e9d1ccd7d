import { placeKey } from '../../files/documents/place.js';
import { withChanges } from '../../files/workspace/overlay.js';
import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import { isWidening } from '../../model/findings.js';
import { POLICY_FILE, type SharedInclude, type SharedPin } from '../../model/policy.js';
import { changesWithLock } from '../../plan/lock/changes.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { includingOnly } from '../../policy/edit.js';
import type { UnlocatedFinding } from '../examination/findings.js';
import { replacingCopy, type SharedCopy } from '../shared-policies/copy.js';

/**
 * The base as it would be had it taken the verified copies of `after` and synced, and nothing else.
 * Whatever `after` allows beyond that is the change's own doing. Undefined when there is no such base.
 */
export function withPublished(
  before: Project,
  after: Project,
  verified: SharedInclude[],
): Project | undefined {
  const isAdoption = before.mode === 'audit';
  const moves = verified.flatMap((include) => {
    const earlier = isAdoption
      ? include
      : before.policy.shared.find(({ folder }) => folder === include.folder);
    const hasMoved = isAdoption || earlier?.pin?.commit !== include.pin?.commit;
    return earlier && hasMoved ? [{ earlier, include }] : [];
  });
  if (moves.length === 0) return undefined;

  const changes: FileChange[] = moves.flatMap(({ earlier, include }) =>
    replacingCopy(earlier, pinnedFiles(after, include)),
  );
  if (isAdoption) {
    const content = encodeText(includingOnly(after.policy, verified));
    changes.push({ file: POLICY_FILE, content, executable: false });
  }
  // The base's line may still name the ref that was required before.
  const pins = moves.flatMap(({ earlier, include }): SharedPin[] =>
    include.pin ? [{ ...include.pin, ref: earlier.ref }] : [],
  );

  const updated = withChanges(before.workspace, changes);
  const shared = [...pins, ...before.lock.shared];
  const { problems, plan } = openProject(updated, { shared, force: false, upgraded: true });
  if (problems.length > 0) return undefined;
  return openProject(withChanges(updated, changesWithLock(updated, plan)), { shared });
}

function pinnedFiles({ workspace }: Project, { pin }: SharedInclude): SharedCopy {
  return new Map(
    Object.keys(pin?.files ?? {}).flatMap((file) => {
      const read = workspace.bytes(file);
      return read.status === 'read' ? [[file, read] as const] : [];
    }),
  );
}

/** The change's `own` widenings, and as notices the rest of `drafts`, which a publisher made. */
export function apartFrom(drafts: UnlocatedFinding[], own: UnlocatedFinding[]): UnlocatedFinding[] {
  const keyOf = ({ check, at, message }: UnlocatedFinding): string =>
    `${check} ${placeKey(at)} ${message}`;
  const owned = new Set(own.map(keyOf));
  const others = drafts.filter((draft) => !owned.has(keyOf(draft)));
  return [...own, ...others.map((draft) => (isWidening(draft) ? asPublished(draft) : draft))];
}

function asPublished(draft: UnlocatedFinding): UnlocatedFinding {
  return {
    ...draft,
    published: true,
    severity: 'notice',
    message: `${draft.message} This change comes from a required shared policy, as its own repository confirms.`,
    repair: "Nothing here. To undo it, ask that policy's publisher.",
  };
}
