import { inventory } from '../audit/inventory.js';
import { HARNESS_IDS } from '../../model/harness-ids.js';
import { RELEASE } from '../../lib/release.js';
import { bySeverity } from '../../model/findings.js';
import type { Change, Mode, Report } from '../../model/report.js';
import type { FileChange } from '../../files/workspace/tree.js';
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
