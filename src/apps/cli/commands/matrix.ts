import { groupBy } from '../../../lib/collections/group-by.js';
import { paint } from '../../../lib/output/paint.js';
import { WIDTH, wrapped } from '../../../lib/output/table.js';
import type { Support } from '../../../model/level.js';
import { hookMatrixOf } from '../../../harnesses/common/hooks/support.js';
import { isUnsupported } from '../../../harnesses/common/unsupported.js';
import type { EvidenceMark } from '../../../harnesses/evidence.js';
import type { Harness } from '../../../harnesses/harness.js';
import { guardedMatrixOf, matrixOf, type MatrixCell } from '../../../harnesses/matrix.js';
import { HARNESSES } from '../../../harnesses/registry.js';
import { TEXT_OR_JSON, type Command } from './command.js';

export const matrix: Command = {
  description:
    'Shows what each agent can enforce by itself: the level, the mechanism, what gets past it, and whether that was tested or only documented.',
  options: {
    guard: { help: 'Show what holds with `guard = true`' },
    hooks: { help: 'Show the events that hooks can use, in place of the rules' },
    format: TEXT_OR_JSON,
  },
  examples: [
    'checkrein matrix',
    'checkrein matrix --guard',
    'checkrein matrix --hooks --format json',
  ],

  run(invocation, terminal) {
    if (invocation.has('hooks')) {
      if (invocation.value('format') === 'json') {
        terminal.printJson({ version: 1, hooks: HARNESSES.flatMap(hookMatrixOf) });
      } else {
        terminal.print(HARNESSES.map(hooksText).join('\n\n'));
      }
      return 0;
    }

    const cellsOf = invocation.has('guard') ? guardedMatrixOf : matrixOf;
    if (invocation.value('format') === 'json') {
      const guard = HARNESSES.flatMap(({ id, guard: wiring }) =>
        isUnsupported(wiring)
          ? []
          : { harness: id, file: wiring.file, asks: wiring.asks, windows: wiring.windows },
      );
      terminal.printJson({ version: 1, rules: HARNESSES.flatMap(cellsOf), guard });
    } else {
      terminal.print(
        HARNESSES.map((harness) => harnessText(harness, cellsOf(harness))).join('\n\n'),
      );
    }
    return 0;
  },
};

function harnessText(harness: Harness, matrix: MatrixCell[]): string {
  const kinds = paragraphs(matrix, ({ effect, shape }) => `${effect} ${shape}`);
  return [heading(harness), ...kinds, ...guardText(harness)].join('\n');
}

function hooksText(harness: Harness): string {
  return [heading(harness), ...paragraphs(hookMatrixOf(harness), ({ event }) => event)].join('\n');
}

function heading({ name, id }: Harness): string {
  return paint('bold', `${name} (${id})`);
}

/** Cells that fare alike share a paragraph. */
function paragraphs<Cell extends Support & EvidenceMark>(
  matrix: Cell[],
  nameOf: (cell: Cell) => string,
): string[] {
  const alike = groupBy(matrix, ({ level, mechanism, caveat, evidence }) =>
    [level, mechanism, caveat, evidence].join(),
  );
  return [...alike.values()].flatMap((cells) => {
    const [{ level, mechanism, caveat, evidence, version }] = cells;
    const verdict = `${level}, ${version ? `${evidence} on ${version}` : evidence}`;
    const details = [level === 'unsupported' ? verdict : `${verdict}: ${mechanism}`, caveat];
    return [
      ...indented(cells.map(nameOf).join(', '), 2),
      ...details.filter(Boolean).flatMap((line) => indented(line, 4)),
    ];
  });
}

function guardText({ guard }: Harness): string[] {
  if (isUnsupported(guard)) return indented('the guard: not available', 2);
  return [
    ...indented(
      `the guard: registered in ${guard.file}, and ${guard.asks ? 'can' : 'cannot'} ask`,
      2,
    ),
    ...indented(`On Windows: ${guard.windows}`, 4),
  ];
}

function indented(text: string, by: number): string[] {
  return wrapped(text, WIDTH - by).map((line) => ' '.repeat(by) + line);
}
