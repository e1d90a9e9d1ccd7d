import { Failure } from '../failure.js';
import { POLICY_FILE } from '../policy/model.js';
import type { Project } from '../project/model.js';
import { openProject } from '../project/open.js';
import { withChanges } from '../workspace/overlay.js';
import { encodeText } from '../workspace/text.js';
import type { FileChange } from '../workspace/tree.js';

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
