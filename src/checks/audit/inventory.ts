import { groupBy } from '../../lib/collections/group-by.js';
import { defaultRuleName } from '../../model/subject.js';
import { projectFolder } from '../examination/findings.js';
import type { Project } from '../../plan/project/model.js';
import type { InventoryRow } from '../../model/report.js';
import { maskText } from '../../files/secrets/mask.js';
import { holdings } from './holdings.js';

/** Which harness has which rule and server. A rule goes by its name in a policy, if it has one. */
export function inventory(project: Project): InventoryRow[] {
  const all = holdings(project);
  const rules = all.flatMap(({ harness, rules: held }) =>
    held.map(({ effect, sense, spelling }) => {
      const { subject } = sense();
      const name = subject ? defaultRuleName(effect, subject) : `${effect} ${spelling}`;
      return { id: harness.id, name };
    }),
  );
  const servers = all.flatMap(({ harness, running }) =>
    running.map(({ name }) => ({ id: harness.id, name })),
  );

  const rows = (kind: InventoryRow['kind'], items: typeof rules): InventoryRow[] =>
    [...groupBy(items, ({ name }) => name)]
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([name, holders]) => ({
        kind,
        name: maskText(name),
        harnesses: [...new Set(holders.map(({ id }) => id))],
        project: projectFolder(project.workspace),
      }));
  return [...rows('rule', rules), ...rows('server', servers)];
}
