import { HARNESS } from '../harnesses/registry.js';
import { isFromNewerRelease } from '../plan/lock/model.js';
import { LOCK_FILE } from '../model/policy.js';
import type { Project } from '../plan/project/model.js';
import { PIPES_SINCE } from '../plan/project/as-synced.js';
import { RELEASE } from '../lib/release.js';
import type { Check, Draft } from './check.js';
import { byOwner, driftDraft } from './drafts/drift.js';
import { generatedSubject } from './file-drifted.js';

export const updateAvailable: Check = {
  severity: 'notice',
  summary: 'A shared policy, a preset, the guard or a generated file has a newer version.',
  help: `What is there still has its effect, so an upgrade of checkrein never fails a pull request. Run \`checkrein sync\` when it suits you, or \`checkrein update\` for a shared policy.`,
  run: (project) => [
    ...outdatedEntries(project),
    ...literalRules(project),
    ...newMechanisms(project),
    ...newerRelease(project),
  ],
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

function literalRules({ policy, lock }: Project): Draft[] {
  return policy.rules
    .filter(({ isLiteral }) => isLiteral)
    .map(({ name, origin }) => ({
      at: origin,
      rule: name,
      severity: 'warning',
      since: PIPES_SINCE,
      message: `checkrein ${lock.release} took the pipe or the assignment in \`${name}\` for a plain word, which stops little or nothing. This release enforces it with the guard.`,
      repair: 'Run `checkrein sync`.',
      repairCommand: 'checkrein sync',
    }));
}

function newMechanisms({ policy, lock }: Project): Draft[] {
  return (policy.behindIn ?? []).map((harness) => ({
    at: { file: policy.file, path: ['harnesses'] },
    harness,
    message: `This release enforces more of the policy in ${HARNESS[harness].name} than checkrein ${lock.release} did.`,
    repair: 'Run `checkrein sync`.',
    repairCommand: 'checkrein sync',
  }));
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
