import { itemsOf } from '../../files/documents/value.js';
import type { Entry, ItemEntry } from '../../harnesses/entry.js';
import { OUR_FOLDER } from '../territory.js';
import { readVendored, type VendoredProgram } from '../../files/workspace/bundled.js';
import { readDocument } from '../../files/workspace/document.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { judgeVendored } from './released.js';

const FOLDER = `${OUR_FOLDER}/`;

/**
 * A program of ours in the project, with the lines that keep it out of diffs and away from a
 * formatter, whose work would read as an edit. `companions` are other files that need the latter.
 */
export function vendoredEntries(
  workspace: Workspace,
  name: VendoredProgram,
  companions: string[] = [],
): Entry[] {
  const program = FOLDER + name;
  const lines = [
    ['.gitattributes', `${program} linguist-generated=true -diff`],
    ...[FOLDER, ...companions].map((path) => ['.prettierignore', path] as const),
  ] as const;

  // They are a courtesy. Once the program is there, a team may drop them without a finding.
  const isNew = workspace.kind(program) === undefined;
  const marks = lines.flatMap(([file, value]): ItemEntry[] => {
    const read = readDocument(workspace, file, 'lines');
    const isThere = read.status === 'read' && itemsOf(read.content.value).includes(value);
    const isWanted = isThere || (isNew && read.status !== 'refused');
    return isWanted ? [{ shape: 'item', file, path: [], value, auxiliary: true }] : [];
  });

  const content = readVendored(name);
  return [{ shape: 'file', file: program, content, judge: judgeVendored(name) }, ...marks];
}
