import { Failure } from '../../lib/failure.js';
import type { UnlocatedFinding } from '../../checks/examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import { attempt } from './probe/attempt.js';
import { unhealthyDraft, unmatchedDrafts, type Probed } from './probe/drafts.js';
import { isUnhealthy } from './probe/model.js';
import { targetsOf, type Target } from './probe/targets.js';

/** More would starve each other on a small runner, and time out for no fault of their own. */
const AT_ONCE = 4;

export interface DoctorOptions {
  /** The project's folder. */
  directory: string;
  /** The only source of variables. */
  env: NodeJS.ProcessEnv;
  /** Probe only these servers. */
  names?: string[];
  timeoutSeconds?: number;
  onProgress?: (done: number, total: number) => void;
}

export interface Checkup {
  /** In the order in which they are declared. */
  servers: Probed[];
  drafts: UnlocatedFinding[];
}

/** Starts or contacts the project's servers, so it runs whatever the project's files say. */
export async function probeProject(project: Project, options: DoctorOptions): Promise<Checkup> {
  const targets = targetsOf(project, options.directory);
  const servers = await probeAll(chosen(targets, options.names ?? []), options);

  const unhealthy = servers.filter(isUnhealthy).map(unhealthyDraft);
  const unmatched = unmatchedDrafts(project.policy.rules, targets, servers);
  return { servers, drafts: [...unhealthy, ...unmatched] };
}

function chosen(targets: Target[], names: string[]): Target[] {
  const unknown = names.find((name) => !targets.some((target) => target.name === name));
  if (unknown !== undefined) throw new Failure(`This project has no server "${unknown}".`);
  return names.length > 0 ? targets.filter(({ name }) => names.includes(name)) : targets;
}

async function probeAll(targets: Target[], options: DoctorOptions): Promise<Probed[]> {
  const { env, timeoutSeconds, onProgress } = options;
  const servers: Probed[] = [];
  // The workers draw from one iterator, so each target is taken once.
  const queue = targets.entries();
  let done = 0;

  const work = async (): Promise<void> => {
    for (const [at, target] of queue) {
      servers[at] = { ...target, ...(await attempt(target, env, timeoutSeconds)) };
      onProgress?.(++done, targets.length);
    }
  };

  onProgress?.(done, targets.length);
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return servers;
}
