import { groupsOf } from '../../lib/collections/group-by.js';
import { counted, listed } from '../../lib/text/plural.js';
import { markdownTable, prose, tableRow } from '../../lib/output/markdown-text.js';
import { paint } from '../../lib/output/paint.js';
import { labelOf } from '../../model/findings.js';
import { fitted, SUMMARY_BYTES } from '../summary/section.js';
import { renderTable } from '../../lib/output/table.js';
import { type Fleet, type SharedVersion, type Standing, type State, STATES } from './model.js';

const LABELS: Record<State, string> = {
  failed: 'scan failed',
  'no-report': 'no report',
  drifted: 'drifted',
  findings: 'other findings',
  overdue: 'update overdue',
  blocked: 'update blocked',
  'no-policy': 'no policy',
  outdated: 'outdated',
  clean: 'clean',
};

interface Table {
  title: string;
  header: string[];
  rows: string[][];
}

/** For `Terminal.print`. */
export function fleetText(fleet: Fleet): string {
  const tables = tablesOf(fleet, ({ state }) => LABELS[state])
    .filter(({ rows }) => rows.length > 0)
    .map(({ header, rows }) => renderTable(header, rows));
  return [...tables, paint(fleet.status === 'clean' ? 'green' : 'red', verdict(fleet))].join(
    '\n\n',
  );
}

export function fleetMarkdown(fleet: Fleet): string {
  const signed = ({ state, fails }: Standing): string => {
    const passing = state === 'clean' ? '✅' : '⚪';
    return `${fails ? '❌' : passing} ${LABELS[state]}`;
  };
  const sections = tablesOf(fleet, signed).map(({ title, header, rows }) => ({
    title,
    opening: markdownTable(header, []),
    items: rows.map((row) => tableRow(row.map(prose))),
    noun: 'row',
  }));
  const heading = `### ${fleet.status === 'clean' ? '✅' : '❌'} checkrein: ${verdict(fleet)}`;
  return fitted(heading, sections, SUMMARY_BYTES);
}

function verdict({ repositories, totals }: Fleet): string {
  const counts = STATES.filter((state) => totals[state] > 0).map(
    (state) => `${LABELS[state]} ${totals[state]}`,
  );
  return `${counted(repositories.length, 'repository')} (${counts.join(', ')}).`;
}

function tablesOf({ repositories, shared }: Fleet, label: (row: Standing) => string): Table[] {
  return [
    {
      title: 'Repositories',
      header: ['Repository', 'State', 'Findings', 'Shared policy'],
      rows: repositories.map((row) => [
        row.repository,
        label(row),
        findingsOf(row),
        row.shared.map(pinOf).join(', '),
      ]),
    },
    {
      title: 'Shared policies',
      header: ['Shared policy', 'Version', 'Repositories'],
      rows: shared.map((version) => [
        `${version.git} ${version.path}`,
        pinOf(version),
        String(version.repositories.length),
      ]),
    },
    {
      title: 'Accepted gaps',
      header: ['Repository', 'Accepted gap', 'Reason', 'Until'],
      rows: repositories.flatMap(gapsOf),
    },
  ];
}

function findingsOf({ error, errors, warnings, checks }: Standing): string {
  if (error !== undefined) return error;
  const counts = Object.entries({ error: errors, warning: warnings })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => counted(count, noun));
  return counts.length === 0 ? '' : `${listed(counts)}: ${checks.join(', ')}`;
}

function pinOf({ ref, commit }: SharedVersion): string {
  return commit.startsWith(ref) ? commit.slice(0, 7) : `${ref} at ${commit.slice(0, 7)}`;
}

function gapsOf({ repository, accepted }: Standing): string[][] {
  return groupsOf(accepted, (gap) => [gap.check, gap.harness, gap.reason, gap.until]).map(
    (gaps) => {
      const [{ reason = '', until = '' }] = gaps;
      const subjects = gaps.map(({ about }) => `\`${about}\``).join(', ');
      return [repository, `${labelOf(gaps[0])}: ${subjects}`, reason, until];
    },
  );
}
