import { Failure } from '../../lib/failure.js';
import { changesWithLock, interimLock } from '../../plan/lock/changes.js';
import { LOCK_FILE, POLICY_FILE } from '../../model/policy.js';
import type { Change, Coverage, Finding } from '../../model/report.js';
import { someOf } from '../../lib/text/wording.js';
import { maskText } from '../../files/secrets/mask.js';
import { recordRunBits } from '../../files/workspace/run-bits.js';
import { readGit } from '../../files/workspace/git.js';
import { inSequence, withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import {
  requireReadable,
  untilUndisturbed,
  writeChanges,
  type Premise,
} from '../../files/workspace/write.js';
import { examine } from '../../checks/examination/examine.js';
import { toFindings } from '../../checks/examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { handEdits, refusals } from '../../checks/examination/refusals.js';
import { summarise } from '../../checks/examination/report.js';
import { premisesOf, workspaceToRewrite } from './recovery.js';
import { acceptingGaps } from './accepting.js';
import { settleConflicts, type Settlement } from './conflicts.js';
import { formatterNotes } from './formatters.js';
import type { Remark } from '../../reports/caveats.js';
import { newCaveats, notesSaidBefore, writtenTest } from './new-caveats.js';

export interface SyncOptions {
  /** Work out the changes, and write nothing. */
  dryRun?: boolean;
  /** Discard hand edits to our servers, and remove adopted entries that have left the policy. */
  force?: boolean;
  /** Record each gap as an `[[accept]]`, rather than refuse. */
  acceptUnenforced?: boolean;
}

/** The result of `sync`, exactly as `--format json` prints it. */
export interface SyncResult {
  version: 1;
  /** As the exit code: 0, 1 or 2. Only `synced` writes anything. */
  status: 'synced' | 'refused' | 'failed';
  dryRun: boolean;
  changes: Change[];
  /** Why it refused, or else what `check` finds in the synced files. */
  findings: Finding[];
  coverage: Coverage[];
  /** Steps left to the user, and grants that reach further than the policy says. */
  notes: string[];
}

export interface SyncOutcome {
  result: SyncResult;
  changes: FileChange[];
  /** The project's path below the git root. */
  prefix: string;
  /** What gets past the rules now, and did not before. */
  caveats?: Remark[];
  /** Those of the result's notes that are no news. */
  saidBefore?: string[];
}

/** If an editor, an agent or another run changes a file meanwhile, the sync starts afresh. */
export function syncProject(directory: string, options: SyncOptions): SyncOutcome {
  return untilUndisturbed(() => {
    const workspace = workspaceToRewrite(directory);
    return { ...syncOnce(directory, workspace, options), prefix: workspace.prefix };
  });
}

/** All that a sync needs of the project as it was, so that a large one need not be held twice. */
interface SyncPlan {
  changes: FileChange[];
  /** The changes, after a lock that lets the next run finish them if this one is killed. */
  writes: FileChange[];
  premises: Premise[];
  notes: string[];
  saidBefore: string[];
  wasWritten: (cell: Coverage) => boolean;
  /** The project itself, when nothing changes. */
  unchanged?: Project;
}

function planSync(
  onDisk: Workspace,
  { changes: settling, undecided }: Settlement,
  { force = false, acceptUnenforced = false }: SyncOptions,
): SyncPlan | Pick<SyncResult, 'status' | 'findings'> {
  const workspace = settling.length > 0 ? withChanges(onDisk, settling) : onDisk;
  const opening = { force, upgraded: true };
  const opened = openProject(workspace, opening);
  if (opened.mode !== 'policy') {
    throw new Failure(
      `There is no ${POLICY_FILE} here. \`checkrein init\` writes one from what the project has.`,
    );
  }

  const accepting = acceptUnenforced ? acceptingGaps(opened) : [];
  requireReadable(accepting);
  const project =
    accepting.length > 0 ? openProject(withChanges(workspace, accepting), opening) : opened;
  const reasons = [...refusals(project), ...(force ? [] : handEdits(project))];
  if (reasons.length > 0) {
    const status = project.problems.length > 0 ? 'failed' : 'refused';
    const findings = toFindings(project, reasons).map((finding) => explained(finding, undecided));
    return { status, findings };
  }

  const { compiled, lock, plan } = project;
  const changes = inSequence(settling, accepting, changesWithLock(workspace, plan));
  requireReadable(changes);
  const lockFile = onDisk.realPath(LOCK_FILE);
  const needsInterim = plan.changes.length > 0 && changes.some(({ file }) => file === lockFile);
  return {
    changes,
    writes: needsInterim ? [interimLock(onDisk, lock, plan.lock()), ...changes] : changes,
    premises: premisesOf(onDisk, plan.lock().files.keys()),
    notes: [...compiled.standingNotes.map(({ text }) => text), ...compiled.notes],
    saidBefore: notesSaidBefore(project),
    wasWritten: writtenTest(project),
    unchanged: changes.length === 0 ? project : undefined,
  };
}

function syncOnce(
  directory: string,
  workspace: Workspace,
  options: SyncOptions,
): Omit<SyncOutcome, 'prefix'> {
  const { dryRun = false } = options;
  const nothing = { version: 1 as const, dryRun, changes: [], coverage: [], notes: [] };
  const settlement = settleConflicts(directory, workspace);
  const planned = planSync(workspace, settlement, options);
  if ('status' in planned) return { result: { ...nothing, ...planned }, changes: [] };

  const { changes } = planned;
  const synced = planned.unchanged ?? openProject(withChanges(workspace, changes));
  const [problem] = synced.problems;
  if (problem) {
    throw new Failure(
      `After this sync, ${problem.at.file} would not load. ${problem.message} No file was changed. Shorten the policy.`,
    );
  }
  const { findings, coverage } = examine(synced);
  const caveats = newCaveats(planned.wasWritten, coverage);
  if (!dryRun) writeChanges(directory, planned.writes, planned.premises);
  const unmarked = dryRun ? [] : recordRunBits(directory, changes);

  const summary = summarise(changes, workspace.prefix);
  const notes = [
    ...new Set(planned.notes),
    ...ignoredNotes(directory, changes),
    ...formatterNotes(workspace, changes),
    ...mergeNotes(settlement.changes),
    ...runBitNotes(unmarked),
  ];
  return {
    result: { ...nothing, status: 'synced', changes: summary, findings, coverage, notes },
    changes,
    caveats,
    saidBefore: planned.saidBefore,
  };
}

function explained(finding: Finding, undecided: Settlement['undecided']): Finding {
  const why = undecided.get(finding.file);
  if (why === undefined) return finding;
  const repair = `${maskText(why)} Resolve the conflict in this file by hand, with either side of checkrein's entries, and run \`checkrein sync\` again.`;
  return { ...finding, repair };
}

function mergeNotes(settling: FileChange[]): string[] {
  const files = settling.map(({ file }) => file);
  return files.length > 0
    ? [
        `Settled the merge conflicts in ${someOf(files)}. Add the files with \`git add\` to finish the merge.`,
      ]
    : [];
}

function runBitNotes(files: string[]): string[] {
  return files.length > 0
    ? [
        `Git did not record the executable bit of ${someOf(files)}. Set it as the original has it, with \`git add --chmod\`.`,
      ]
    : [];
}

/** A file that git ignores passes here, and is missing in CI and for everyone else. */
function ignoredNotes(directory: string, changes: FileChange[]): string[] {
  const files = changes.filter(({ content }) => content).map(({ file }) => file);
  if (files.length === 0) return [];
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...files];
  const ignored = readGit(directory, args)?.toString().split('\0').filter(Boolean) ?? [];
  if (ignored.length === 0) return [];
  return [
    `Git ignores ${someOf(ignored)}. Teammates and CI lack that until you add it with \`git add --force\`.`,
  ];
}
