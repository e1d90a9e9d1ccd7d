import { posix } from 'node:path';
import { subfolderWorkspace } from '../../files/workspace/subfolder.js';
import { ACCESS } from '../../harnesses/access-dialects.js';
import type { Harness } from '../../harnesses/harness.js';
import { HARNESSES } from '../../harnesses/registry.js';
import { quoted } from '../../lib/text/quoted.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { nothingCompiled } from '../../plan/compile/compile.js';
import type { Project } from '../../plan/project/model.js';
import { loadSetups, ownFiles } from '../../plan/project/setups.js';
import {
  isInOtherProject,
  subfolderFinder,
  trackedSubfolders,
} from '../../plan/project/subfolders.js';
import { attribution, type Attribution } from '../audit/attribution.js';
import { ruleKey, runChecks } from '../examination/drafts.js';
import { once } from '../../lib/collections/remembered.js';
import { agentShifts, type Side } from './agent-shifts.js';
import { ownership } from './ownership.js';
import { powersOf, readAccess } from './reading.js';
import type { Reached } from './rows.js';
import type { Shift } from './shift.js';
import { workflowShifts } from './workflow-shifts.js';
import type { Setup } from '../../plan/compile/model.js';

/** The names by which a folder shows that it has agents' files of its own. */
const OWN_NAMES = HARNESSES.flatMap(({ files }) => files.map(({ path }) => path)).filter(
  (path) => !path.startsWith('.github/'),
);

/**
 * Every difference, for all ten agents, at the root, in subfolders and in workflows. With no
 * `before`, that is all that they can do. `isCompared`: the two policies are compared as well.
 */
export function surveyShifts(
  before: Project | undefined,
  after: Project,
  isCompared: boolean,
): Reached[] {
  const projects = before ? [before, after] : [after];
  const folders = new Set(
    projects.flatMap(({ workspace, folders: listed }) => [
      ...listed.map(({ path }) => path),
      ...subfolderFinder(workspace.tree)(OWN_NAMES),
    ]),
  );
  // The search above is bounded, and a change must not get past a review by lying beyond it.
  for (const folder of trackedSubfolders(after.workspace.tree, OWN_NAMES)) {
    if (!isInOtherProject((before ?? after).workspace.tree, folder)) folders.add(folder);
  }
  const inFolders = [...folders].flatMap((folder) => {
    const shifts = folderShifts(
      before && within(before, folder),
      within(after, folder),
      isCompared,
    );
    return shifts.map((shift) => ({
      ...shift,
      may: `${shift.may}, when started in ${quoted(folder)}`,
      at: { ...shift.at, file: posix.join(folder, shift.at.file) },
    }));
  });
  const inWorkflows = workflowShifts(before?.workspace, after.workspace).map(
    ({ harness, ...shift }) => ({ ...shift, harnesses: harness ? [harness] : [] }),
  );
  return [...folderShifts(before, after, isCompared), ...inFolders, ...inWorkflows];
}

function within(project: Project, path: string): Project {
  const listed = project.folders.find((folder) => folder.path === path);
  if (listed) return { ...project, ...listed, folders: [] };
  const workspace = subfolderWorkspace(project.workspace, path);
  const setups = loadSetups(workspace, undefined);
  return { ...project, workspace, setups, compiled: nothingCompiled(), folders: [] };
}

function folderShifts(before: Project | undefined, after: Project, isCompared: boolean): Reached[] {
  const inUse = new Set(
    [...(before?.setups ?? []), ...after.setups]
      .filter(({ active, files }) => active || ownFiles(files).length > 0)
      .map(({ harness }) => harness.id),
  );
  const drifted = once(
    () => new Set(runChecks(after, ['rule-missing', 'rule-overridden']).map(ruleKey)),
  );

  const found = after.setups.flatMap((setup, index) => {
    const { harness } = setup;
    const earlier = before?.setups[index];
    const now = sideOf(after, setup, isCompared, before !== undefined);
    const then: Side =
      before && earlier
        ? sideOf(before, earlier, isCompared, true)
        : { ...now, powers: powersOf(), roles: [], unread: new Map() };

    // A rule that was compiled from the policy, and went with it, is the policy's to answer for.
    const attributed = isCompared && before && earlier ? attribution(before, earlier) : undefined;
    const followsPolicy = ({ lost }: Shift): boolean => {
      const rules = (lost && attributed?.policyRulesAt(lost)) ?? [];
      const isHeld = (rule: string): boolean =>
        !drifted().has(ruleKey({ harness: harness.id, rule }));
      return rules.length > 0 && rules.every(({ name }) => isHeld(name));
    };
    const stated = once(() => attribution(after, setup));
    return agentShifts(harness, then, now)
      .filter((shift) => !followsPolicy(shift))
      .map((shift) => (shift.direction === 'narrowed' ? byRule(shift, stated()) : shift))
      .map((shift) => ({ ...shift, harnesses: [harness.id, ...guestsOf(harness, shift, inUse)] }));
  });

  // An agent that the team shows no sign of using is named only for what is its alone.
  const isUsed = ({ harnesses }: Reached): boolean => harnesses.some((id) => inUse.has(id));
  // Agents differ in which hooks of a file they run, so there each one has to be spoken for.
  const topicOf = ({ at, isHook, after }: Shift): string =>
    isHook && after !== null ? `${at.file} ${after}` : at.file;
  const spokenFor = new Set(found.filter(isUsed).flatMap((one) => [one.at.file, topicOf(one)]));
  return found.filter((shift) => isUsed(shift) || !spokenFor.has(topicOf(shift)));
}

function sideOf(project: Project, setup: Setup, isCompared: boolean, shared: boolean): Side {
  const ours = ownership(project, setup.harness, isCompared);
  const reading = readAccess(project.workspace, setup, shared);
  // Where the guard is registered for another agent, that agent answers for it.
  const borrowed = setup.files.all.filter(({ spec }) => spec.borrowed).map(({ path }) => path);
  const launches = reading.powers.launches.filter(
    (launch) => !(borrowed.includes(launch.at.file) && ours.runsOurProgram(launch)),
  );
  return { project, ours, ...reading, powers: { ...reading.powers, launches } };
}

/** Each agent spells a new rule of the policy its own way. Under its name they are one row. */
function byRule(shift: Shift, { policyRulesAt }: Attribution): Shift {
  const [rule] = shift.after === null ? [] : policyRulesAt(shift.at);
  if (!rule) return shift;
  return {
    ...shift,
    may: `ignore the rule ${quoted(rule.name)}`,
    before: null,
    after: rule.name,
  };
}

/** The agents in use that run another's hooks, or start its servers. */
function guestsOf(
  host: Harness,
  { at, isHook, server }: Shift,
  inUse: Set<HarnessId>,
): HarnessId[] {
  return HARNESSES.filter(({ id, servers }) => {
    if (id === host.id || !inUse.has(id)) return false;
    if (isHook) return ACCESS[id].borrowedHooks?.test(at.file);
    return server !== undefined && servers.alsoReads?.some(({ file }) => file === at.file);
  }).map(({ id }) => id);
}
