import { Failure } from '../failure.js';
import { toFindings } from '../project/findings.js';
import type { Project } from '../project/model.js';
import { openProject } from '../project/open.js';
import { refusals } from '../project/refusals.js';
import { renderFindings } from '../reports/findings-text.js';
import { diskWorkspace } from '../workspace/disk.js';
import type { Terminal } from './command.js';

/** The project that a command runs in. A source that does not load ends the command with exit 2. */
export function loadedProject({ directory }: Terminal): Project {
  const project = openProject(diskWorkspace(directory));
  if (project.problems.length === 0) return project;
  throw new Failure(
    `The policy does not load.\n\n${renderFindings(toFindings(project, refusals(project)))}`,
  );
}
