import { groupBy } from '../group-by.js';
import type { Harness } from '../harnesses/harness.js';
import { matrixOf } from '../harnesses/matrix.js';
import { HARNESSES } from '../harnesses/registry.js';
import { paint } from '../reports/paint.js';
import { jsonForLog } from '../reports/safe-text.js';
import { renderTable } from '../reports/table.js';
import { TEXT_OR_JSON, type Command } from './command.js';

export const matrix: Command = {
  description:
    'Shows what each harness can enforce by itself: the level, the mechanism, what gets past it, and whether that was tested or only documented.',
  options: { format: TEXT_OR_JSON },
  examples: ['checkrein matrix', 'checkrein matrix --format json'],

  run(invocation, terminal) {
    if (invocation.value('format') === 'json') {
      terminal.emit(`${jsonForLog({ version: 1, rules: HARNESSES.flatMap(matrixOf) })}\n`);
    } else {
      terminal.print(HARNESSES.map(harnessText).join('\n\n'));
    }
    return 0;
  },
};

function harnessText(harness: Harness): string {
  const alike = groupBy(matrixOf(harness), ({ level, mechanism, caveat, evidence }) =>
    [level, mechanism, caveat, evidence].join(),
  );
  const rows = [...alike.values()].map((cells) => {
    const [{ level, mechanism, caveat, evidence, version }] = cells;
    return [
      cells.map(({ effect, shape }) => `${effect} ${shape}`).join(', '),
      level,
      level === 'unsupported' ? caveat : `${mechanism}. ${caveat}`,
      version ? `${evidence} ${version}` : evidence,
    ];
  });
  const table = renderTable(['Rule', 'Level', 'Mechanism and caveat', 'Evidence'], rows);
  return `${paint('cyan', `${harness.name} (${harness.id})`)}\n${table}`;
}
