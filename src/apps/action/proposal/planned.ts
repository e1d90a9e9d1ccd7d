import { examine } from '../../../checks/examination/examine.js';
import { toFindings, type UnlocatedFinding } from '../../../checks/examination/findings.js';
import { isGap } from '../../../checks/examination/acceptance.js';
import { refusals } from '../../../checks/examination/refusals.js';
import type { Project } from '../../../plan/project/model.js';
import { openProject } from '../../../plan/project/open.js';
import type { Finding } from '../../../model/report.js';
import { clipped } from '../../../lib/output/safe-text.js';
import { withChanges } from '../../../files/workspace/overlay.js';
import type { FileChange } from '../../../files/workspace/tree.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import type { Run } from '../run.js';
import type { Planned, Withheld } from './model.js';
import { SECRET_CHECKS } from '../../../model/findings.js';

/** Writing here needs a permission that the workflow's token lacks, and that we never want. */
const WORKFLOWS = /^\.github\/workflows\//i;

/** The changes as a project's part of a pull request, unless one of them must not be proposed. */
export function vetted(
  { inputs, origins }: Run,
  workspace: Workspace,
  planned: FileChange[],
): Planned | Withheld {
  const changes = planned.map((change) => ({ ...change, file: workspace.prefix + change.file }));
  const workflow = changes.find(({ file }) => WORKFLOWS.test(file));
  if (workflow) {
    return {
      withheld: `It would change \`${workflow.file}\`, and checkrein never touches workflows.`,
    };
  }

  const after = openProject(withChanges(workspace, planned));
  const remaining = examine(after, { required: inputs.required, origins }).findings;
  const files = new Set(changes.map(({ file }) => file));
  const secret = remaining.find(
    (finding) => isSecret(finding) && !finding.accepted && files.has(finding.file),
  );
  if (secret) {
    return {
      withheld: `\`${secret.file}\` would still hold a secret, on line ${secret.line}. Move it to an environment variable first.`,
    };
  }
  return { changes, remaining };
}

export function isSecret({ check }: Finding): boolean {
  return SECRET_CHECKS.includes(check);
}

export function refusalsBesidesGaps(project: Project): UnlocatedFinding[] {
  return refusals(project).filter((finding) => !isGap(finding));
}

/** Why `sync --force` would refuse, or undefined when there are no `reasons`. */
export function refused(project: Project, reasons: UnlocatedFinding[]): Withheld | undefined {
  const [first] = toFindings(project, reasons.slice(0, 1));
  if (!first) return undefined;
  const cause =
    project.problems.length > 0 ? 'The policy does not load' : '`sync --force` would refuse';
  const others = reasons.length > 1 ? ` (and ${reasons.length - 1} more)` : '';
  const place = `\`${first.file}:${first.line}\`${others}`;
  return { withheld: `${cause}, because of ${place}: ${clipped(first.message, 1000)}` };
}
