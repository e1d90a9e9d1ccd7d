import { localBase } from '../../../checks/comparison/base.js';
import { compareWithBase } from '../../../checks/comparison/compare.js';
import { checkCommand } from './check.js';

/** `check` with `--base`. A plain run is a fifth faster without the comparison's code. */
export const check = checkCommand((project, directory, ref) =>
  compareWithBase(project, localBase(directory, project.workspace, ref)),
);
