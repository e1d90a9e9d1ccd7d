import { OUTCOMES, type LogEntry } from '../../guard/log.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { oneLine } from '../../lib/output/safe-text.js';
import { renderTable } from '../../lib/output/table.js';
import { baseName } from '../../lib/portable-path.js';
import { listed } from '../../lib/text/plural.js';

export interface RuleCount {
  /** Null for the calls that the guard could not judge. */
  rule: string | null;
  outcome: LogEntry['outcome'];
  count: number;
}

/** The result of `log`, exactly as `--format json` prints it. */
export interface LogSummary {
  version: 1;
  folder: string;
  /** False when `CHECKREIN_LOG` switches the log off here. */
  recording: boolean;
  /** The most frequent first. */
  counts: RuleCount[];
  /** The latest first. */
  calls: LogEntry[];
}

export function countsOf(entries: LogEntry[]): RuleCount[] {
  const alike = groupBy(entries, ({ outcome, rule = '' }) => `${outcome} ${rule}`);
  return [...alike.values()]
    .map((all) => ({ rule: all[0].rule ?? null, outcome: all[0].outcome, count: all.length }))
    .sort((a, b) => b.count - a.count);
}

/** `scope` is such as "in this project since 2026-01-01". */
export function renderLog({ counts, calls, recording, folder }: LogSummary, scope: string): string {
  const off = recording ? [] : ['`CHECKREIN_LOG` is off here, so nothing new is recorded.'];
  if (counts.length === 0) return [`The guard has recorded nothing ${scope}.`, ...off].join('\n');

  const totals = OUTCOMES.flatMap((outcome) => {
    const total = counts.reduce((sum, one) => sum + (one.outcome === outcome ? one.count : 0), 0);
    return total > 0 ? `${total} ${outcome}` : [];
  });
  const isOfSeveral = new Set(calls.map(({ project }) => project)).size > 1;
  const latest = calls.map(({ time, project, harness, outcome, call }) =>
    [
      time.slice(0, 16).replace('T', ' '),
      ...(isOfSeveral ? [baseName(project)] : []),
      harness,
      outcome,
      call,
    ].map(oneLine),
  );
  return [
    `${listed(totals)} ${scope}.`,
    renderTable(
      ['Calls', 'Outcome', 'Rule'],
      counts.map(({ count, outcome, rule }) => [
        String(count),
        outcome,
        oneLine(rule ?? 'none: the guard could not judge it'),
      ]),
    ),
    renderTable(
      ['Time (UTC)', ...(isOfSeveral ? ['Project'] : []), 'Agent', 'Outcome', 'Call'],
      latest,
    ),
    [`The log is in ${oneLine(folder)}.`, ...off].join('\n'),
  ].join('\n\n');
}
