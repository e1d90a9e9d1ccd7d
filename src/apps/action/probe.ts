import { probeProject } from '../mcp/doctor.js';
import type { UnlocatedFinding } from '../../checks/examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import type { Run } from './run.js';

/** The Action's inputs, the runner's own tokens, and the files through which a step steers a job. */
const OF_THE_RUNNER = /^(?:INPUT_|ACTIONS_|GITHUB_(?:ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/i;

/** Starts the project's servers. Not even a reference reaches those, or a copy of our tokens. */
export async function probe(
  run: Run,
  project: Project,
  directory: string,
): Promise<UnlocatedFinding[]> {
  const { token, policyToken, approversToken } = run.inputs;
  const tokens = [token, policyToken, approversToken].filter(Boolean);
  const variables = Object.entries(run.env).filter(
    ([name, value = '']) => !OF_THE_RUNNER.test(name) && !tokens.some((one) => value.includes(one)),
  );
  const { drafts } = await probeProject(project, { directory, env: Object.fromEntries(variables) });
  return drafts;
}
