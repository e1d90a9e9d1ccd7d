import { examine } from '../../../checks/examination/examine.js';
import type { Generator } from '../../../plan/project/model.js';
import { openProject } from '../../../plan/project/open.js';
import { refusals } from '../../../checks/examination/refusals.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { fileUrl } from '../links.js';
import type { Proposer, Withheld } from '../proposal/model.js';
import { refused, vetted } from '../proposal/planned.js';
import type { Run } from '../run.js';
import { describeFix, type Fix } from './description.js';
import { editsThatKeep } from './hand-edits.js';

/** The pull request that holds what `sync --force` would write. */
export function fixProposer(run: Run): Proposer<Fix> {
  return {
    name: 'fix-up pull request',
    title: "Bring the coding agents' settings in line with the policy",
    branchSuffix: '',
    obsolete: 'The files are in line with the policy again, so checkrein closed this pull request.',
    plan: (workspace) => planFix(run, workspace),
    describe: (fixes, commit) => describeFix(fixes, fileUrl(run.context, commit)),
  };
}

function planFix(run: Run, workspace: Workspace): Fix | Withheld | undefined {
  const project = openProject(workspace);
  if (project.mode === 'audit') return undefined;

  const { changes, findings } = examine(project);
  if (project.generator) return changes.length > 0 ? leftTo(project.generator) : undefined;
  if (changes.length === 0) return refused(project, refusals(project));

  const planned = vetted(run, workspace, changes);
  if ('withheld' in planned) return planned;
  return { ...planned, findings, keeps: editsThatKeep(project, findings) };
}

function leftTo({ regenerate }: Generator): Withheld {
  return {
    withheld: `Another tool writes these files. Run ${regenerate}, or run \`checkrein init\` and let checkrein write them.`,
  };
}
