import { test } from '@jest/globals';
import { groupBy } from '../../src/lib/collections/group-by.js';
import { NO_MODIFIERS } from '../../src/harnesses/common/rules/modifiers.js';
import { supported } from '../../src/harnesses/common/unsupported.js';
import { guardedMatrixOf, matrixOf } from '../../src/harnesses/matrix.js';
import { HARNESSES } from '../../src/harnesses/registry.js';
import { expectGenerated } from '../support/generated.js';

const INTRODUCTION = `<!-- Generated from src/harnesses/ by \`npm run generate\`. -->

# Agent support

What each agent can enforce, as \`checkrein matrix\` prints it.

| Level | Meaning |
| --- | --- |
| full | No way past it is known |
| partial | It stops the plain form. The caveat says what gets past it |
| unsupported | No project file can carry it, so nothing is written and the gap is reported |

\`tested\` means that the [conformance suite](conformance.md) saw the real agent do this. \`documented\` means that it comes from the agent's documentation, or from runs that the suite does not repeat. "Home" is a path that starts with \`~/\`. An MCP rule names one tool, a pattern such as \`delete_*\`, or a whole server. A rule with \`except\`, \`containing\`, \`outside\`, \`deleting\`, a wildcard, a pipe, an assignment or an absolute path needs the guard, unless it is listed below.`;

const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

const MAIN_KINDS = [
  'deny command',
  'ask command',
  'deny read',
  'deny edit',
  'deny mcp tool',
  'deny mcp pattern',
];
const kindOf = ({ effect, shape }) => `${effect} ${shape}`;

function overview(cellsOf) {
  const rows = HARNESSES.map((harness) => {
    const levels = new Map(cellsOf(harness).map((cell) => [kindOf(cell), cell.level]));
    return [harness.name, ...MAIN_KINDS.map((kind) => levels.get(kind))];
  });
  return table(['Agent', ...MAIN_KINDS], rows);
}

const DECLINED = Object.values(NO_MODIFIERS).map(({ unsupported }) => unsupported);

function details(cells) {
  const own = cells.filter(({ caveat }) => !DECLINED.includes(caveat));
  const alike = groupBy(own, ({ level, mechanism, caveat, evidence }) =>
    [level, mechanism, caveat, evidence].join(),
  );
  return [...alike.values()]
    .map((same) => {
      const [{ level, mechanism, caveat, evidence, version }] = same;
      const how = level === 'unsupported' ? '' : ` By ${mechanism}.`;
      return `- **${same.map(kindOf).join(', ')}**: ${level}, ${evidence}${version ? ` on ${version}` : ''}.${how} ${caveat}`;
    })
    .join('\n');
}

function section(harness) {
  const { id, name, files, servers, guard } = harness;
  const empty = { all: [], value: () => undefined, exists: () => false };
  const { file } = servers.target ?? servers.tables(empty).at(-1);
  const reference = servers.references?.spell({ variable: 'NAME' });
  return [
    `## ${name} (\`${id}\`)`,
    `checkrein reads ${files.map(({ path }) => `\`${path}\``).join(', ')}. New servers go to \`${file}\`${reference ? `, with variables as \`${reference}\`` : ''}.`,
    details(matrixOf(harness)),
    supported(guard)
      ? `The guard is registered in \`${guard.file}\`. On Windows: ${guard.windows}`
      : 'It cannot run the guard.',
  ].join('\n\n');
}

test('docs/harnesses.md is what the registry says', async () => {
  const parts = [
    INTRODUCTION,
    '## At a glance',
    'By native rules alone:',
    overview(matrixOf),
    'With `guard = true`, for which `checkrein matrix --guard` gives the caveats and the evidence:',
    overview(guardedMatrixOf),
    ...HARNESSES.map(section),
  ];
  await expectGenerated('docs/harnesses.md', parts.join('\n\n'));
});
