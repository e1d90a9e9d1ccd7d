import { groupBy, groupsOf } from '../lib/collections/group-by.js';
import { paint } from '../lib/output/paint.js';
import { oneLine } from '../lib/output/safe-text.js';
import { wrapped } from '../lib/output/table.js';
import { counted } from '../lib/text/plural.js';
import type { Change } from '../model/report.js';

const DONE: Record<Change['action'], string> = {
  create: 'created',
  update: 'updated',
  delete: 'deleted',
};
const ITEM_WIDTH = 76;
const FILES_WIDTH = 72;
/** With more changes than this, files share lines. */
const MOST_LISTED = 7;
const MOST_ALIKE = 3;
/** A path's kind starts at its agent's folder, and goes no further than a folder of copies. */
const FOLDER_AND_KIND = /^(|.*?\/)(\.[^/]+\/(?:(?:skills|presets|shared|tools)\/|.*))/;

/** What a command created, updated and deleted. */
export function changedFilesText(changes: Change[], verbose = false): string {
  const isShort = verbose || changes.length <= MOST_LISTED;
  const groups = groupBy(changes, (change) => (isShort ? change : change.action));
  return [...groups.values()]
    .map((same) => {
      const paths = same.map(({ file }) => file);
      const files = oneLine((isShort ? paths : byKind(paths)).join(', '));
      const lines = isShort ? [files] : wrapped(files, FILES_WIDTH);
      return `${paint('green', DONE[same[0].action])} ${lines.join('\n        ')}`;
    })
    .join('\n');
}

/** One entry for a file that many subfolders have, and one for a folder of many files. */
function byKind(files: string[]): string[] {
  const parted = files.map((file) => {
    const [, folder = '', kind = file] = FOLDER_AND_KIND.exec(file) ?? [];
    return { file, folder, kind };
  });
  return groupsOf(parted, ({ folder, kind }) => [folder === '', kind]).flatMap((same) => {
    if (same.length <= MOST_ALIKE) return same.map(({ file }) => file);
    const [{ folder, kind }] = same;
    const folders = new Set(same.map((one) => one.folder)).size;
    return folders > 1
      ? `*/${kind} (${folders} folders)`
      : `${folder}${kind} (${same.length} files)`;
  });
}

export function dryRunOutcome(changes: Change[]): string {
  return `Would change ${counted(changes.length, 'file')}. Nothing was written.`;
}

/** A titled list, or false when it has no items. */
export function section(title: string, items: string[]): string | false {
  const lines = items.map((item) => `- ${wrapped(oneLine(item), ITEM_WIDTH).join('\n  ')}`);
  return items.length > 0 && [paint('bold', title), ...lines].join('\n');
}
