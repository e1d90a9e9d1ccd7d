import { Failure } from '../../lib/failure.js';
import { POLICY_FILE } from '../../model/policy.js';
import type { Project } from '../../plan/project/model.js';
import { openProject } from '../../plan/project/open.js';
import { withChanges } from '../../files/workspace/overlay.js';
import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';

/** An edit to `checkrein.toml`, and the project as it would be afterwards. Nothing is written. */
export function policyChange(
  { workspace }: Project,
  edit: (text: string) => string,
): { change: FileChange; edited: Project } {
  const read = workspace.text(POLICY_FILE);
  if (read.status !== 'read') {
    throw new Failure(`There is no ${POLICY_FILE} here. \`checkrein init\` writes one.`);
  }

  const change = {
    file: workspace.realPath(POLICY_FILE) ?? POLICY_FILE,
    before: encodeText(read.content),
    content: encodeText(edit(read.content)),
    executable: read.executable,
  };
  const edited = openProject(withChanges(workspace, [change]));
  const [problem] = edited.problems;
  if (problem) throw new Failure(`${problem.message} ${problem.repair} Nothing was changed.`);
  return { change, edited };
}
