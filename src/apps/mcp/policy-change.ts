import { Failure } from '../../lib/failure.js';
import { POLICY_FILE } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { withChanges } from '../../files/workspace/overlay.js';
import type { FileChange } from '../../files/workspace/tree.js';
import { textEdit } from '../sync/text-edit.js';

/** An edit to `checkrein.toml`, and the project as it would be afterwards. Nothing is written. */
export function policyChange(
  { workspace }: Project,
  edit: (text: string) => string,
): { changes: FileChange[]; edited: Project } {
  if (workspace.text(POLICY_FILE).status !== 'read') {
    throw new Failure(`There is no ${POLICY_FILE} here. \`checkrein init\` writes one.`);
  }

  const changes = textEdit(workspace, POLICY_FILE, edit);
  const edited = openProject(withChanges(workspace, changes));
  const [problem] = edited.problems;
  if (problem) throw new Failure(`${problem.message} ${problem.repair} Nothing was changed.`);
  return { changes, edited };
}
