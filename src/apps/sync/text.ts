import { groupBy } from '../../lib/collections/group-by.js';
import type { SyncResult } from './sync.js';
import { counted } from '../../lib/text/plural.js';
import { isExcused } from '../../model/findings.js';
import { renderFindings } from '../../reports/findings-text.js';
import type { Change, Finding } from '../../model/report.js';
import { paint } from '../../lib/output/paint.js';
import { oneLine } from '../../lib/output/safe-text.js';
import { wrapped } from '../../lib/output/table.js';
import { LOCK_FILE } from '../../plan/lock/model.js';
import { agentCount, caveatLines, remarksOf, type Remark } from '../../reports/caveats.js';

const DONE: Record<Change['action'], string> = {
  create: 'created',
  update: 'updated',
  delete: 'deleted',
};
const ITEM_WIDTH = 76;
const FILES_WIDTH = 72;
/** With more changes than this, files share lines. */
const MOST_LISTED = 7;
/** The lines that a first sync, and any later one, should fit in. Caveats take what room is left. */
const ROOM = { first: 25, later: 12 };

export interface SyncTextOptions {
  /** Takes the place of the list of files, in a dry run. */
  diff?: string;
  /** What gets past the rules, and did not before. */
  caveats?: Remark[];
  verbose?: boolean;
}

/** What `sync` tells a person: what changed, and what is news. */
export function syncText(result: SyncResult, options: SyncTextOptions = {}): string {
  const { status, changes, findings, coverage, notes, dryRun } = result;
  const { diff, caveats = [], verbose = false } = options;
  const listOf = (some: Finding[]): string => renderFindings(some, { colour: true, verbose });
  if (status !== 'synced') return `${listOf(findings)}\n\n${paint('bold', 'Nothing was written.')}`;

  const open = findings.filter(({ severity }) => severity !== 'notice');
  const accepted = findings.filter(isExcused).length;
  const files = counted(changes.length, 'file');
  const outcome = dryRun ? `Would change ${files}. Nothing was written.` : `Changed ${files}.`;
  const changed = diff ?? changesText(changes, verbose);
  const rest = [
    section('Take note:', notes),
    open.length > 0 && `${paint('bold', 'Left for you to repair:')}\n${listOf(open)}`,
    [
      paint('bold', changes.length > 0 ? outcome : 'Already in sync. Nothing to change.'),
      accepted > 0 &&
        `The policy accepts ${counted(accepted, 'finding')}, which \`checkrein check\` lists.`,
    ]
      .filter(Boolean)
      .join(' '),
  ];

  const joined = (blocks: (string | false)[]): string => blocks.filter(Boolean).join('\n\n');
  const isFirst = changes.some(
    ({ file, action }) => action === 'create' && file.endsWith(LOCK_FILE),
  );
  const taken = joined([changed, ...rest]).split('\n').length + 1;
  const room = verbose ? Infinity : (isFirst ? ROOM.first : ROOM.later) - taken;
  const lines = caveatLines(verbose ? remarksOf(coverage) : caveats, agentCount(coverage));
  return joined([changed, caveatSection(lines, room), ...rest]);
}

/** As many as fit in `room` lines, and where to find the others. */
function caveatSection(caveats: string[], room: number): string | false {
  for (let count = caveats.length; count > 0; count--) {
    const more = count < caveats.length ? ' (`checkrein check --verbose` has more)' : '';
    const text = section(`What gets past the rules${more}:`, caveats.slice(0, count));
    if (text && text.split('\n').length <= room) return text;
  }
  return caveats.length > 0 && '`checkrein check --verbose` says what gets past the new rules.';
}

export function changesText(changes: Change[], verbose = false): string {
  const isShort = verbose || changes.length <= MOST_LISTED;
  const groups = groupBy(changes, (change) => (isShort ? change : change.action));
  return [...groups.values()]
    .map((same) => {
      const files = same.map(({ file }) => oneLine(file)).join(', ');
      const lines = isShort ? [files] : wrapped(files, FILES_WIDTH);
      return `${paint('green', DONE[same[0].action])} ${lines.join('\n        ')}`;
    })
    .join('\n');
}

export function section(title: string, items: string[]): string | false {
  const lines = items.map((item) => `- ${wrapped(oneLine(item), ITEM_WIDTH).join('\n  ')}`);
  return items.length > 0 && [paint('bold', title), ...lines].join('\n');
}
