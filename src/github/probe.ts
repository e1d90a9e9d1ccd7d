import { probeProject } from '../mcp/doctor.js';
import type { Raised } from '../project/findings.js';
import type { Project } from '../project/model.js';
import type { Run } from './run.js';

/** The Action's inputs, the runner's own tokens, and the files through which a step steers a job. */
const OF_THE_RUNNER = /^(?:INPUT_|ACTIONS_|GITHUB_(?:ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/i;

/** Starts the project's servers. They cannot reach those variables, not even by a reference. */
export async function probe(run: Run, project: Project, directory: string): Promise<Raised[]> {
  const variables = Object.entries(run.env).filter(([name]) => !OF_THE_RUNNER.test(name));
  const { drafts } = await probeProject(project, { directory, env: Object.fromEntries(variables) });
  return drafts;
}
