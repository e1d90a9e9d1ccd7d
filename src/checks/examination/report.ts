import { worstFirst } from '../../model/access.js';
import { readGit, resolveCommit } from '../../files/workspace/git.js';
import type { FileChange } from '../../files/workspace/tree.js';
import { RELEASE } from '../../lib/release.js';
import { bySeverity } from '../../model/findings.js';
import { HARNESS_IDS } from '../../model/harness-ids.js';
import type { Change, Mode, Report } from '../../model/report.js';
import { inventory } from '../audit/inventory.js';
import type { Examination } from './examine.js';

export type Provenance = Pick<Report, 'repository' | 'commit'>;

const WORST_FIRST: Report['status'][] = ['failed', 'findings', 'clean'];
const STRICTEST_FIRST: Mode[] = ['policy', 'foreign', 'audit'];

/** One report on one or more projects of a repository. */
export function reportOn(examinations: Examination[], { repository, commit }: Provenance): Report {
  const projects = examinations.map(({ project }) => project);
  const active = projects.flatMap(({ setups }) =>
    setups.filter((setup) => setup.active).map(({ harness }) => harness.id),
  );
  const audits = projects.filter(({ mode }) => mode === 'audit');
  const pins = projects.flatMap(({ policy }) => policy.shared.flatMap(({ pin }) => pin ?? []));

  return {
    version: 1,
    release: RELEASE,
    status:
      WORST_FIRST.find((status) => examinations.some((one) => one.status === status)) ?? 'clean',
    mode:
      STRICTEST_FIRST.find((mode) => projects.some((project) => project.mode === mode)) ?? 'policy',
    repository,
    commit,
    harnesses: HARNESS_IDS.filter((id) => active.includes(id)),
    shared: pins.map((pin) => ({ git: pin.git, path: pin.path, ref: pin.ref, commit: pin.commit })),
    findings: examinations.flatMap(({ findings }) => findings).sort(bySeverity),
    coverage: examinations.flatMap(({ coverage }) => coverage),
    changes: examinations.flatMap(({ project, changes }) =>
      summarise(changes, project.workspace.prefix),
    ),
    ...(examinations.some(({ access }) => access) && {
      access: examinations.flatMap(({ access = [] }) => access).sort(worstFirst),
    }),
    ...(audits.length > 0 && { inventory: audits.flatMap(inventory) }),
  };
}

/** The report of a check that could not run at all. */
export function failedReport(error: string, origin: Provenance): Report {
  return { ...reportOn([], origin), status: 'failed', error };
}

export function summarise(changes: FileChange[], prefix: string): Change[] {
  return changes.map(({ file, before, content }) => {
    const action = before ? 'update' : 'create';
    return { file: prefix + file, action: content ? action : 'delete' };
  });
}

/** Which repository and commit a folder holds, as far as git knows. */
export function provenanceOf(directory: string, env: NodeJS.ProcessEnv): Provenance {
  const remote = readGit(directory, ['config', '--get', 'remote.origin.url'])?.toString().trim();
  // Only the last two names are taken, so a credential in the address goes no further.
  const named = remote?.match(/[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/)?.[1];
  return {
    repository: named ?? env.GITHUB_REPOSITORY ?? null,
    commit: resolveCommit(directory, 'HEAD') ?? null,
  };
}
