import { groupsOf } from '../../lib/collections/group-by.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { code, markdownTable, prose, tableRow } from '../../lib/output/markdown-text.js';
import type { Coverage, Report } from '../../model/report.js';
import type { Section } from './section.js';

/** A longer table would push the rest of the summary out of sight. */
const OPEN_ROWS = 25;

export function coverageSection({ coverage }: Report): Section {
  const harnesses = [...new Set(coverage.map(({ harness }) => harness))];
  const items = groupsOf(coverage, ({ project, rule }) => [project, rule]).map((cells) =>
    tableRow([
      nameIn(cells[0].rule, cells[0].project),
      ...harnesses.map((id) => levelOf(cells.find(({ harness }) => harness === id))),
    ]),
  );
  return grid('Rules by harness', 'Rule', harnesses, items);
}

function levelOf(cell: Coverage | undefined): string {
  if (cell === undefined) return '';
  // The space does not break, which keeps a sign beside its word in a narrow column.
  if (cell.observed) return '⚪\u00A0observed';
  if (cell.level === 'unsupported') return '⚪\u00A0unsupported';
  if (!cell.inPlace) return '❌\u00A0**not in place**';
  return cell.level === 'full' ? '🟢\u00A0full' : '🟡\u00A0partial';
}

/** Each mechanism once, with its caveat and its evidence. */
export function caveatSection({ coverage }: Report): Section {
  const items = groupsOf(coverage, ({ harness }) => harness)
    .flatMap((cells) => groupsOf(cells, (cell) => [cell.mechanism, cell.caveat, evidenceOf(cell)]))
    .map(([cell]) =>
      tableRow([
        cell.harness,
        cell.level,
        prose(cell.mechanism),
        prose(cell.caveat),
        prose(evidenceOf(cell)),
      ]),
    );
  return {
    title: 'How each harness enforces the rules, and what gets past',
    folded: true,
    opening: markdownTable(['Harness', 'Level', 'Mechanism', 'Caveat', 'Evidence'], []),
    items,
    noun: 'row',
  };
}

function evidenceOf({ evidence, version }: Coverage): string {
  return evidence === 'tested' && version ? `tested on ${version}` : evidence;
}

export function inventorySection({ inventory = [], harnesses }: Report): Section {
  const columns = [...new Set([...harnesses, ...inventory.flatMap((row) => row.harnesses)])];
  const items = inventory.map((row) =>
    tableRow([
      `${row.kind} ${nameIn(row.name, row.project)}`,
      ...columns.map((id) => (row.harnesses.includes(id) ? '✓' : '–')),
    ]),
  );
  return grid('What each agent has', 'Rule or server', columns, items);
}

function nameIn(name: string, project: string | undefined): string {
  return project === undefined ? code(name) : `${code(name)} in ${code(project)}`;
}

function grid(title: string, corner: string, harnesses: HarnessId[], items: string[]): Section {
  const folded = items.length > OPEN_ROWS;
  return {
    title: folded ? `${title} (${items.length})` : title,
    folded,
    opening: markdownTable([corner, ...harnesses], []),
    items,
    noun: 'row',
  };
}
