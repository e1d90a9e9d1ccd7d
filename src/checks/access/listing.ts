import { ACCESS } from '../../harnesses/access-dialects.js';
import { commandCalls } from '../../harnesses/common/access/calls.js';
import { RULES } from '../../harnesses/common/access/model.js';
import type { Access } from '../../model/access.js';
import type { Project } from '../../plan/project/model.js';
import { ownFiles } from '../../plan/project/setups.js';
import { decider } from './permit-shifts.js';
import { readAccess } from './reading.js';
import { toRows, type Reached } from './rows.js';
import { surveyShifts } from './survey.js';

/** One thing that agents may do unasked, with the rule or setting that says so. */
export type Granted = Access & { value: string | null };

/** All that the project's files let agents do unasked, riskiest first. */
export function listAccess(project: Project): Granted[] {
  const shifts = surveyShifts(undefined, project, false).filter(
    ({ direction }) => direction === 'widened',
  );
  return toRows([...byDefault(project), ...shifts], [project.workspace], 'may').map(
    ({ risk, harnesses, file, line, message, after }) => {
      return { risk, harnesses, file, line, message, value: after };
    },
  );
}

function byDefault({ workspace, setups }: Project): Reached[] {
  return setups.flatMap((setup): Reached[] => {
    const [file] = ownFiles(setup.files);
    if (!file || !ACCESS[setup.harness.id].runsUnruled) return [];
    const permits = readAccess(workspace, setup, false).powers.permits[RULES] ?? [];
    if (decider({ permits })(commandCalls())) return [];
    return [
      {
        direction: 'widened',
        risk: 'high',
        harnesses: [setup.harness.id],
        may: 'run any command that no rule names, without asking',
        note: 'That is its default.',
        before: null,
        after: null,
        at: { file: file.path },
      },
    ];
  });
}
