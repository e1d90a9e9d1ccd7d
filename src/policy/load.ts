import type { Problem } from '../files/documents/model.js';
import type { HarnessId } from '../model/harness-ids.js';
import { withoutCopies } from './skills/copies.js';
import { openSkills } from './skills/open.js';
import type { Workspace } from '../files/workspace/workspace.js';
import { readRootFile } from './checkrein-file.js';
import { startWalk, visit, type Walk } from './includes/walk.js';
import { LIMITS } from './limits.js';
import { mergeContents } from './includes/merge.js';
import { emptyPolicy, POLICY_FILE, type Policy, type SharedPin } from '../model/policy.js';
import { followShared } from './includes/shared-includes.js';
import { withChoices } from './presets/apply.js';
import type { EarlierCopies } from './presets/open.js';
import { unmetRequirements } from './tuff/workflow.js';

export interface Loaded {
  /** With problems, it holds only the parts that have none, and must not be compiled. */
  policy: Policy;
  problems: Problem[];
}

/**
 * The project's `checkrein.toml`, with all that it includes. `pins` come from the lock, and so do
 * the real paths of the `written` files, which a pattern must not take for sources.
 */
export function loadPolicy(
  workspace: Workspace,
  pins: SharedPin[],
  written: string[] = [],
  earlierCopies?: EarlierCopies,
): Loaded {
  const walk = startWalk(workspace);
  visit(walk, POLICY_FILE, [], readRootFile);

  const { harnesses = [], folders = [] } = walk.files[0] ?? {};
  const shared = followShared(walk, pins);
  const files = withoutCopies(walk.files, workspace, written);
  return finish({ ...walk, files }, { ...emptyPolicy(harnesses), folders, shared }, earlierCopies);
}

/** Other tools' source files as one policy: Tuff's manifests and installed copies, buddy's `mcp.toml`. */
export function loadSources(workspace: Workspace, files: string[], harnesses: HarnessId[]): Loaded {
  const walk = startWalk(workspace);
  for (const file of files) visit(walk, file);
  return finish(walk, emptyPolicy(harnesses, files[0]));
}

function finish(
  { workspace, files, sources, problems }: Walk,
  settings: Policy,
  earlierCopies: EarlierCopies = () => undefined,
): Loaded {
  const contents = mergeContents(files, workspace, problems);
  const stated: Policy = { ...settings, ...contents, skills: [], sources: [...sources.values()] };
  if (files[0]?.guard === 'if-available' && contents.guard === 'required')
    stated.isGuardImposed = true;
  const choices = files.flatMap((file) => file.choices ?? []);
  const chosen = withChoices(stated, choices, earlierCopies, problems);
  const skills = openSkills({ ...chosen, skills: contents.skills }, workspace, problems);
  for (const problem of unmetRequirements(files)) problems.push(problem);

  return { policy: { ...chosen, skills }, problems: shortened(problems) };
}

function shortened(problems: Problem[]): Problem[] {
  const firstLeftOut = problems[LIMITS.problemsListed];
  if (!firstLeftOut) return problems;

  const more = problems.length - LIMITS.problemsListed;
  const rest = {
    at: firstLeftOut.at,
    message: `The list of mistakes stops here, with ${more} left out.`,
    repair: 'Repair those that are listed, then run checkrein again.',
  };
  return [...problems.slice(0, LIMITS.problemsListed), rest];
}
