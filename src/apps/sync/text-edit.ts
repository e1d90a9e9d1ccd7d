import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';

/** The change that `edit` makes to a file, if it makes one. */
export function textEdit(
  workspace: Workspace,
  file: string,
  edit: (text: string) => string,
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
