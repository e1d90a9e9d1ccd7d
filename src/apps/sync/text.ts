import type { SyncResult } from './sync.js';
import { counted } from '../../lib/text/plural.js';
import { isExcused } from '../../model/findings.js';
import { renderFindings } from '../../reports/findings-text.js';
import type { Finding } from '../../model/report.js';
import { paint } from '../../lib/output/paint.js';
import { LOCK_FILE } from '../../model/policy.js';
import { agentCount, caveatLines, remarksOf, type Remark } from '../../reports/caveats.js';
import { changedFilesText, dryRunOutcome, section } from '../../reports/changes-text.js';

/** The lines that a first sync, and any later one, should fit in. Caveats take what room is left. */
const ROOM = { first: 25, later: 12 };

export interface SyncTextOptions {
  /** Takes the place of the list of files, in a dry run. */
  diff?: string;
  /** What gets past the rules, and did not before. */
  caveats?: Remark[];
  /** Notes that only `verbose` repeats. */
  saidBefore?: string[];
  verbose?: boolean;
}

/** What `sync` tells a person: what changed, and what is news. */
export function syncText(result: SyncResult, options: SyncTextOptions = {}): string {
  const { status, changes, findings, coverage, notes, dryRun } = result;
  const { diff, caveats = [], saidBefore = [], verbose = false } = options;
  const listOf = (some: Finding[]): string => renderFindings(some, { colour: true, verbose });
  if (status !== 'synced') return `${listOf(findings)}\n\n${paint('bold', 'Nothing was written.')}`;

  const open = findings.filter(({ severity }) => severity !== 'notice');
  const accepted = findings.filter(isExcused).length;
  const files = counted(changes.length, 'file');
  const outcome = dryRun ? dryRunOutcome(changes) : `Changed ${files}.`;
  const changed = diff ?? changedFilesText(changes, verbose);
  const rest = [
    section('Take note:', verbose ? notes : notes.filter((note) => !saidBefore.includes(note))),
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
