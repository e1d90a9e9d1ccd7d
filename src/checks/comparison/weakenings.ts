import type { Workspace } from '../../files/workspace/workspace.js';
import { GUARD_MODES, type Policy } from '../../model/policy.js';
import type { Draft } from '../check.js';
import { exemptedRules } from './exempted-rules.js';
import { newAcceptances } from './new-acceptances.js';
import { changedHooks, widenedContracts, widenedTrust } from './new-grants.js';
import { newServers } from './new-servers.js';
import { liftedRestrictions, newPreapprovals } from './skill-tools.js';
import { weakenedRules } from './weakened-rules.js';
import { lostProtections } from './lost-protections.js';

/** One way in which a policy lets agents do more than an earlier one did. */
export type Weakening = Omit<Draft, 'repair'> & {
  /** What undoes it, to follow "If that is not intended,". */
  undo: string;
};

/** All that agents may do under `after` and could not under `before`. `workspace` is that of `after`. */
export function weakenings(before: Policy, after: Policy, workspace: Workspace): Weakening[] {
  return [
    ...weakenedRules(before, after),
    ...exemptedRules(before, after),
    ...droppedHarnesses(before, after),
    ...loweredGuard(before, after),
    ...lostProtections(before, after),
    ...droppedFolders(before, after, workspace),
    ...newAcceptances(before, after),
    ...newServers(before, after),
    ...changedHooks(before, after),
    ...newPreapprovals(before, after),
    ...liftedRestrictions(before, after),
    ...widenedContracts(before, after),
    ...widenedTrust(before, after),
  ];
}

/** The same, when no policy is left. */
export function deletionOf(before: Policy, after: Policy): Weakening[] {
  const deletion = {
    at: { file: before.file },
    message: `The policy \`${before.file}\` was deleted, so nothing holds agents to its rules any more.`,
    undo: 'restore it',
  };
  const empty = { ...after, file: before.file };
  return [deletion, ...weakenedRules(before, empty), ...exemptedRules(before, empty)];
}

function droppedHarnesses(before: Policy, after: Policy): Weakening[] {
  return before.harnesses
    .filter((harness) => !after.harnesses.includes(harness))
    .map((harness) => ({
      harness,
      at: { file: after.file, path: ['harnesses'] },
      message: `\`${harness}\` was dropped from \`harnesses\`, so that agent may now do all that the policy forbids.`,
      undo: 'list it again',
    }));
}

function loweredGuard(before: Policy, after: Policy): Weakening[] {
  if (GUARD_MODES.indexOf(after.guard) >= GUARD_MODES.indexOf(before.guard)) return [];

  const change =
    after.guard === 'off'
      ? 'The guard was switched off, so agents'
      : 'The guard became optional, so on a machine with no Node agents';
  return [
    {
      at: { file: after.file, path: ['guard'] },
      message: `${change} may now get past a rule by writing a command differently.`,
      undo: `set \`guard = ${before.guard === 'required' ? 'true' : '"if-available"'}\` again`,
    },
  ];
}

/** A folder that was deleted needs no rules. */
function droppedFolders(before: Policy, after: Policy, workspace: Workspace): Weakening[] {
  const kept = new Set(after.folders);
  return before.folders
    .filter((folder) => !kept.has(folder) && workspace.kind(folder) === 'folder')
    .map((folder) => ({
      at: { file: after.file, path: ['folders'] },
      message: `\`${folder}\` was dropped from \`folders\`, so some agents that start there now get no rules.`,
      undo: 'list it again',
    }));
}
