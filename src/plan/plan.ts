import type { FileChange } from '../files/workspace/tree.js';
import type { Workspace } from '../files/workspace/workspace.js';
import { once } from '../lib/collections/remembered.js';
import { RELEASE } from '../lib/release.js';
import type { Compiled } from './compile/model.js';
import { credibleRecord } from './documents/auxiliary.js';
import { planDocument } from './documents/document.js';
import { effectsOf, type Effects } from './effects.js';
import { fileJobs, holdsNothing, type FileJob } from './file-job.js';
import type { Lock } from './lock/model.js';
import type { FilePlan, Plan, PlanOptions } from './model.js';
import { obstacleToWriting } from './obstacles.js';
import { documentSpec } from './territory.js';
import { planWholeFile } from './whole-file.js';

/** What it takes to bring the project's files to the compiled policy. Nothing is written. */
export function planProject(
  workspace: Workspace,
  compiled: Compiled,
  lock: Lock,
  options: PlanOptions,
): Plan {
  const effects = effectsOf(compiled);
  const jobs = fileJobs(workspace, compiled, lock, options.sources);
  const planned = jobs.map((job) => ({ job, ...planFile(workspace, job, effects, options) }));

  // A hook is never registered before its program exists, nor left behind after it.
  const step = ({ job, change }: (typeof planned)[number]): number => {
    // The lines that mark a program are wanted only while it is new, so they go in before it.
    if (!isWhole(job)) return documentSpec(job.file)?.format === 'lines' ? -1 : 1;
    return change?.content ? 0 : 2;
  };
  const lockAfter = (): Lock => {
    const records = planned.map(({ job, record }) => [job.file, record()] as const);
    const files = new Map(records.filter(([, record]) => !holdsNothing(record)));
    return { release: RELEASE, shared: lock.shared, files };
  };

  return {
    drift: planned.flatMap(({ drift }) => drift),
    changes: planned
      .filter(({ change }) => change)
      .toSorted((left, right) => step(left) - step(right))
      .flatMap(({ change }): FileChange[] => (change ? [change] : [])),
    lock: once(lockAfter),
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
  const isDocument = !isWhole(job);
  if (isDocument && !spec) throw new Error(`No agent declares ${file}.`);

  const plan =
    isDocument && spec
      ? planDocument(
          workspace,
          { ...job, real, record: credibleRecord(workspace, job, spec) },
          spec,
          effects,
          options,
        )
      : planWholeFile(workspace, { ...job, real }, options);
  const obstacle = plan.change && obstacleToWriting(workspace, { ...job, real }, plan.change);
  if (!obstacle) return plan;
  const drift = plan.drift.map((one) => ({ ...one, needsForce: false }));
  return { drift, record: () => record, obstacle };
}
