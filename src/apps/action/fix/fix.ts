import { examine } from '../../../checks/examination/examine.js';
import type { Generator } from '../../../plan/project/model.js';
import { openProject } from '../../../plan/project/open.js';
import { refusals } from '../../../checks/examination/refusals.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { planAdoption } from '../adoption/adoption.js';
import { describeAdoption, type Adoption } from '../adoption/description.js';
import { fileUrl } from '../links.js';
import type { Proposer, Withheld } from '../proposal/model.js';
import { refused, vetted } from '../proposal/planned.js';
import type { Run } from '../run.js';
import { describeFix, type Fix } from './description.js';
import { editsThatKeep } from './hand-edits.js';

/** The pull request that holds what `sync --force` would write or, with no policy yet, the adoption. */
export function fixProposer(run: Run): Proposer<Fix | Adoption> {
  return {
    name: 'fix-up pull request',
    title: (parts) =>
      parts.every(isAdoption)
        ? 'Adopt the required policy for coding agents'
        : "Bring the coding agents' settings in line with the policy",
    branchSuffix: '',
    obsolete: 'The files are in line with the policy again, so checkrein closed this pull request.',
    plan: (workspace) => planFix(run, workspace),
    describe(parts, commit) {
      const fixes = parts.filter((part): part is Fix => !isAdoption(part));
      const adoptions = parts.filter(isAdoption);
      if (fixes.length === 0) return describeAdoption(adoptions);
      return describeFix(fixes, adoptions, fileUrl(run.context, commit));
    },
  };
}

function isAdoption(part: Fix | Adoption): part is Adoption {
  return 'adopted' in part;
}

function planFix(run: Run, workspace: Workspace): Fix | Adoption | Withheld | undefined {
  const project = openProject(workspace);
  if (project.mode === 'audit') {
    // Somebody's unrelated pull request is no place for a first policy.
    const adopts = run.inputs.required.length > 0 && run.context.event.kind === 'branch';
    return adopts ? planAdoption(run, workspace) : undefined;
  }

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
