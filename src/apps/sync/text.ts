import { groupBy } from '../../lib/collections/group-by.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { SyncResult } from './sync.js';
import { counted } from '../../lib/text/plural.js';
import { isExcused } from '../../model/findings.js';
import { renderFindings } from '../../reports/findings-text.js';
import type { Change, Coverage } from '../../model/report.js';
import { paint } from '../../lib/output/paint.js';
import { oneLine } from '../../lib/output/safe-text.js';
import { wrapped } from '../../lib/output/table.js';

const DONE: Record<Change['action'], string> = {
  create: 'created',
  update: 'updated',
  delete: 'deleted',
};
const ITEM_WIDTH = 76;
const MOST_NAMED = 3;
/** With more rules than this, as with a preset, nobody looks for one of them in the list. */
const MOST_TOLD_APART = 20;

/** What `sync` tells a person. `diff` takes the place of the list of files in a dry run. */
export function syncText(result: SyncResult, diff: string | undefined): string {
  const { status, changes, findings, coverage, notes, dryRun } = result;
  if (status !== 'synced') {
    return `${renderFindings(findings, { colour: true })}\n\n${paint('bold', 'Nothing was written.')}`;
  }

  const open = findings.filter(({ severity }) => severity !== 'notice');
  const accepted = findings.filter(isExcused).length;
  const files = counted(changes.length, 'file');
  const outcome = dryRun ? `Would change ${files}. Nothing was written.` : `Changed ${files}.`;
  return [
    diff ?? changesText(changes),
    changes.length > 0 && section('What gets past the rules:', caveats(coverage)),
    section('Take note:', notes),
    open.length > 0 &&
      `${paint('bold', 'Left for you to repair:')}\n${renderFindings(open, { colour: true })}`,
    [
      paint('bold', changes.length > 0 ? outcome : 'Already in sync. Nothing to change.'),
      accepted > 0 &&
        `The policy accepts ${counted(accepted, 'finding')}, which \`checkrein check\` lists.`,
    ]
      .filter(Boolean)
      .join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function changesText(changes: Change[]): string {
  return changes
    .map(({ file, action }) => `${paint('green', DONE[action])} ${oneLine(file)}`)
    .join('\n');
}

export function section(title: string, items: string[]): string | false {
  const lines = items.map((item) => `- ${wrapped(oneLine(item), ITEM_WIDTH).join('\n  ')}`);
  return items.length > 0 && [paint('bold', title), ...lines].join('\n');
}

/** Each caveat once, with the rules that it is about. */
function caveats(coverage: Coverage[]): string[] {
  const partial = coverage.filter(({ level }) => level === 'partial');
  if (new Set(partial.map(({ rule }) => rule)).size > MOST_TOLD_APART) return bySentence(partial);
  return [...groupBy(partial, ({ caveat }) => caveat)].map(([caveat, cells]) => {
    const rules = [...new Set(cells.map(({ rule }) => rule))];
    const named = rules.length > MOST_NAMED ? counted(rules.length, 'rule') : rules.join('; ');
    return `${agentsOf(cells)} (${named}): ${caveat}`;
  });
}

/** Each sentence of the caveats once, under the agents that it is about. */
function bySentence(partial: Coverage[]): string[] {
  const remarks = partial.flatMap(({ harness, caveat }) =>
    caveat.split(/(?<=\.) (?=[A-Z`])/).map((sentence) => ({ harness, sentence })),
  );
  const sentences = [...groupBy(remarks, ({ sentence }) => sentence)];
  return [...groupBy(sentences, ([, cells]) => agentsOf(cells))].map(
    ([agents, same]) => `${agents}: ${same.map(([sentence]) => sentence).join(' ')}`,
  );
}

function agentsOf(cells: Pick<Coverage, 'harness'>[]): string {
  return [...new Set(cells.map(({ harness }) => HARNESS[harness].name))].join(', ');
}
