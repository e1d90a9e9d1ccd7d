import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { POLICY_FILE } from '../../model/policy.js';

/** The change that `edit` makes to a source file, if it makes one. */
export function policyEdit(
  workspace: Workspace,
  edit: (text: string) => string,
  file = POLICY_FILE,
): FileChange[] {
  const read = workspace.text(file);
  if (read.status !== 'read') return [];
  const text = edit(read.content);
  if (text === read.content) return [];
  return [
    {
      file: workspace.realPath(file) ?? file,
      before: encodeText(read.content),
      content: encodeText(text),
      executable: read.executable,
    },
  ];
}
