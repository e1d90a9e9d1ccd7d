import { groupsOf } from '../../lib/collections/group-by.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { code, markdownTable, prose, tableRow } from '../../lib/output/markdown-text.js';
import type { Coverage, Report } from '../../model/report.js';
import type { Section } from './section.js';
import { HARNESS } from '../../harnesses/registry.js';
import { counted } from '../../lib/text/plural.js';
import { agentCount, caveatLines, remarksOf } from '../caveats.js';

/** A longer table would push the rest of the summary out of sight. */
const OPEN_ROWS = 25;

/** What can hold in a cell, the weakest first. The space does not break, which keeps a sign beside its word. */
const HOLDS = {
  absent: '❌\u00A0**not in place**',
  unenforced: '⚪\u00A0not enforced',
  observed: '⚪\u00A0observed',
  guard: '🔵\u00A0guard only',
  ask: '🟢\u00A0asks',
  deny: '🟢\u00A0blocks',
};

const GUARD_ONLY =
  "Guard only: checkrein's hook enforces it, and no rule in the agent's own settings does.";
const WEAKEST = "A preset's row shows its weakest rule.";

/** A row for each rule, and one for each preset. */
export function coverageSection({ coverage }: Report): Section {
  const harnesses = [...new Set(coverage.map(({ harness }) => harness))];
  const rows = groupsOf(coverage, ({ project, preset, rule }) => [project, preset ?? [rule]]);
  const items = rows.map((cells) => {
    const [{ rule, preset, project }] = cells;
    const size = counted(new Set(cells.map((cell) => cell.rule)).size, 'rule');
    return tableRow([
      preset ? `preset ${nameIn(preset, project)} (${size})` : nameIn(rule, project),
      ...harnesses.map((id) => weakestOf(cells.filter(({ harness }) => harness === id))),
    ]);
  });
  const legend = [
    items.some((item) => item.includes(HOLDS.guard)) && GUARD_ONLY,
    coverage.some(({ preset }) => preset) && WEAKEST,
  ].filter(Boolean);
  const closing = legend.length > 0 ? `\n${legend.join(' ')}` : undefined;
  return { ...grid('What holds in each agent', 'Rule', harnesses, items), closing };
}

function weakestOf(cells: Coverage[]): string {
  const held = new Set<string>(cells.map(holdOf));
  return Object.entries(HOLDS).find(([hold]) => held.has(hold))?.[1] ?? '';
}

function holdOf({ observed, level, inPlace, by, effect = 'deny' }: Coverage): keyof typeof HOLDS {
  if (observed) return 'observed';
  if (level === 'unsupported') return 'unenforced';
  if (!inPlace) return 'absent';
  return by === 'guard' ? 'guard' : effect;
}

/** Each caveat once, and then how each agent was tried. */
export function caveatSection({ coverage }: Report): Section {
  const enforced = coverage.filter(({ level }) => level !== 'unsupported');
  const evidence = groupsOf(enforced, ({ harness }) => harness).map((cells) => {
    const marks = new Set(cells.map(evidenceOf));
    return `${HARNESS[cells[0].harness].name}, ${[...marks].join(' and in part ')}`;
  });
  const lines = caveatLines(remarksOf(coverage), agentCount(coverage));
  return {
    title: 'What gets past the rules',
    folded: true,
    items: lines.map((line) => `- ${prose(line)}`),
    closing: `\nEvidence: ${prose(evidence.join('; '))}.`,
    noun: 'caveat',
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
    opening: markdownTable([corner, ...harnesses.map((id) => HARNESS[id].name)], []),
    items,
    noun: 'row',
  };
}
