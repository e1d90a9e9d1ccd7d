import { Failure } from '../../../lib/failure.js';
import { toFindings } from '../../../checks/examination/findings.js';
import type { Project } from '../../../plan/project/model.js';
import { openProject } from '../../../plan/project/open.js';
import { refusals } from '../../../checks/examination/refusals.js';
import { renderFindings } from '../../../reports/findings-text.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import type { Terminal } from './command.js';

/** The project that a command runs in. A source that does not load ends the command with exit 2. */
export function loadedProject({ directory }: Terminal): Project {
  const project = openProject(diskWorkspace(directory));
  if (project.problems.length === 0) return project;
  throw new Failure(
    `The policy does not load.\n\n${renderFindings(toFindings(project, refusals(project)))}`,
  );
}
