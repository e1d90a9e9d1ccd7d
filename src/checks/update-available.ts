import { isFromNewerRelease, LOCK_FILE } from '../plan/lock/model.js';
import type { Project } from '../plan/project/model.js';
import { RELEASE } from '../lib/release.js';
import type { Check, Draft } from './check.js';
import { byOwner, driftDraft } from './drafts/drift.js';
import { generatedSubject } from './file-drifted.js';

export const updateAvailable: Check = {
  severity: 'notice',
  summary: 'A newer shared policy, preset, guard or compiled form exists.',
  help: `What is there still has its effect, so an upgrade of checkrein never fails a pull request. Run \`checkrein sync\` when it suits you, or \`checkrein update\` for a shared policy.`,
  run: (project) => [...outdatedEntries(project), ...newerRelease(project)],
};

function outdatedEntries({ plan }: Project): Draft[] {
  return byOwner(plan.drift.filter(({ state }) => state === 'outdated')).map(([first]) =>
    driftDraft(
      first,
      first.kind === 'preset'
        ? `This release has a newer version of ${generatedSubject(first)}. The project keeps its own until the next \`sync\`.`
        : `${first.at.file} holds ${generatedSubject(first)} in a form that still works. checkrein would now write it differently.`,
    ),
  );
}

export function newerRelease({ lock }: Pick<Project, 'lock'>): Draft[] {
  if (!isFromNewerRelease(lock)) return [];
  return [
    {
      at: { file: LOCK_FILE, path: ['release'] },
      message: `checkrein ${lock.release} wrote these files, and this is ${RELEASE}. An older release never rewrites a newer one's files.`,
      repair: `Use checkrein ${lock.release} or later.`,
    },
  ];
}
