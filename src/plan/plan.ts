import type { Compiled } from './compile/model.js';
import type { Problem } from '../files/documents/model.js';
import { POLICY_FILE } from '../model/policy.js';
import { RELEASE } from '../lib/release.js';
import type { FileChange } from '../files/workspace/tree.js';
import type { Workspace } from '../files/workspace/workspace.js';
import { detourOf } from './detours.js';
import { planDocument } from './documents/document.js';
import { effectsOf, type Effects } from './effects.js';
import { fileJobs, holdsNothing, type FileJob } from './file-job.js';
import { LOCK_FILE, type Lock } from './lock/model.js';
import type { FilePlan, Plan, PlanOptions } from './model.js';
import { surplusJobs } from './surplus.js';
import { documentSpec, isWorkflow } from './territory.js';
import { planWholeFile } from './whole-file.js';

/** What it takes to bring the project's files to the compiled policy. Nothing is written. */
export function planProject(
  workspace: Workspace,
  compiled: Compiled,
  lock: Lock,
  options: PlanOptions,
): Plan {
  const effects = effectsOf(compiled);
  const asked = fileJobs(workspace, compiled, lock);
  const jobs = [...asked, ...surplusJobs(workspace, asked, options.sources)];
  const planned = jobs.map((job) => ({ job, ...planFile(workspace, job, effects, options) }));

  // A hook is never registered before its program exists, nor left behind after it.
  const step = ({ job, change }: (typeof planned)[number]): number => {
    // The lines that mark a program are wanted only while it is new, so they go in before it.
    if (!isWhole(job)) return documentSpec(job.file)?.format === 'lines' ? -1 : 1;
    return change?.content ? 0 : 2;
  };
  const records = planned.filter(({ record }) => !holdsNothing(record));
  return {
    drift: planned.flatMap(({ drift }) => drift),
    changes: planned
      .toSorted((left, right) => step(left) - step(right))
      .flatMap(({ change }): FileChange[] => (change ? [change] : [])),
    lock: {
      release: RELEASE,
      shared: lock.shared,
      files: new Map(records.map(({ job, record }) => [job.file, record])),
    },
    obstacles: planned.flatMap(({ job, obstacle }) =>
      obstacle ? [{ ...obstacle, harness: harnessOf(job) }] : [],
    ),
  };
}

function isWhole({ entries, servers, record }: FileJob): boolean {
  if (entries.length + servers.length === 0) return record.whole !== undefined;
  return entries.some(({ entry }) => entry.shape === 'file');
}

function harnessOf({ entries, servers }: FileJob): Plan['obstacles'][number]['harness'] {
  return entries[0]?.harness ?? servers[0]?.harness;
}

function planFile(
  workspace: Workspace,
  job: FileJob,
  effects: Effects,
  options: PlanOptions,
): FilePlan {
  const { file, real = '', record } = job;
  const spec = documentSpec(file);
  if (!spec && !isWhole(job)) throw new Error(`No harness declares ${file}.`);

  const plan =
    spec && !isWhole(job)
      ? planDocument(workspace, { ...job, real }, spec, effects, options)
      : planWholeFile(workspace, { ...job, real }, options);
  const obstacle = plan.change && obstacleToWriting(workspace, { ...job, real });
  if (!obstacle) return plan;
  return { drift: plan.drift.map((one) => ({ ...one, needsForce: false })), record, obstacle };
}

/** Two kinds of content cannot share one file, and a link can ask for just that. */
function isOfAnotherKind(workspace: Workspace, { real, entries, servers }: FileJob): boolean {
  if ([POLICY_FILE, LOCK_FILE].some((file) => workspace.realPath(file) === real)) return true;
  const names = new Set([
    ...entries.map(({ entry }) => entry.file),
    ...servers.map(({ table }) => table.file),
  ]);
  return new Set([...names].map((name) => documentSpec(name)?.format)).size > 1;
}

function obstacleToWriting(
  workspace: Workspace,
  job: FileJob & { real: string },
): Problem | undefined {
  const { file, real } = job;
  if (isOfAnotherKind(workspace, job)) {
    return {
      at: { file },
      message: 'A link makes this one file serve two purposes, which need different contents.',
      repair: 'Replace the link with a file of its own.',
    };
  }
  if (isWorkflow(workspace.prefix + real)) {
    return {
      at: { file },
      message: 'This path leads into .github/workflows, which checkrein never changes.',
      repair: 'Replace the link with a file of its own.',
    };
  }
  const read = workspace.bytes(file);
  if (read.status !== 'absent' || read.blockedBy === undefined) return detourOf(workspace, job);
  return {
    at: { file: read.blockedBy },
    message: `This is a file, and ${file} needs a folder of that name.`,
    repair:
      'Rename or remove it. If it is meant to be a link, check it out with `core.symlinks` on.',
  };
}
