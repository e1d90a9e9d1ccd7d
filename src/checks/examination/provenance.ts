import { readGit, resolveCommit } from '../../files/workspace/git.js';
import type { Provenance } from './report.js';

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
