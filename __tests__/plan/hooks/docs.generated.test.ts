import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { groupBy } from '../../../src/lib/collections/group-by.js';
import { supported } from '../../../src/harnesses/common/unsupported.js';
import { hookMatrixOf } from '../../../src/harnesses/common/hooks/support.js';
import { HARNESSES } from '../../../src/harnesses/registry.js';
import { HOOK_EVENTS } from '../../../src/model/policy.js';
import { markdownTable } from '../../../src/lib/output/markdown-text.js';
import { expectGenerated } from '../../support/generated.js';
import { repository, ROOT } from '../../support/repository.js';
import { CLAUDE } from './support.js';

const PAGE = 'docs/hooks.md';
const GENERATED = /(?<=<!-- Generated .*-->\n)[^]*(?=<!-- End -->)/;

const page = fs.readFileSync(path.join(ROOT, PAGE), 'utf8');
const code = (text) => `\`${text}\``;

function rowOf(harness) {
  const cells = hookMatrixOf(harness).filter(({ nativeEvent }) => nativeEvent);
  const events = HOOK_EVENTS.map((event) => {
    const cell = cells.find((one) => one.event === event);
    return cell ? code(cell.nativeEvent) + (cell.level === 'partial' ? ', partial' : '') : 'no';
  });
  const evidence = cells.every(({ version }) => version) && cells[0]?.version;
  return [harness.name, ...events, evidence ? `tested on ${evidence}` : 'documented'];
}

function caveatsOf({ name, hooks }) {
  const file = hooks.table ? code(hooks.table.file) : 'a plugin in `.opencode/plugins/`';
  const partial = groupBy(
    HOOK_EVENTS.filter((event) => hooks.events[event]?.caveat),
    (event) => hooks.events[event].caveat,
  );
  const ofEvents = [...partial].map(
    ([caveat, events]) => `${events.map(code).join(', ')}: ${caveat}`,
  );
  return [name, file, [hooks.caveat, ...ofEvents].filter(Boolean).join(' ')];
}

test('the support tables are those of `matrix --hooks`', async () => {
  const tables = [
    markdownTable(['Agent', ...HOOK_EVENTS.map(code), 'Evidence'], HARNESSES.map(rowOf)),
    markdownTable(
      ['Agent', 'Written to', 'Caveats'],
      HARNESSES.filter(({ hooks }) => supported(hooks)).map(caveatsOf),
    ),
  ];
  await expectGenerated(
    PAGE,
    page.replace(GENERATED, () => `\n${tables.join('\n\n')}\n\n`),
  );
});

test('the examples sync', () => {
  const examples = [...page.matchAll(/```toml\n([^]*?)```/g)].map(([, toml]) => toml);
  const project = repository({ 'checkrein.toml': examples.join('\n') });
  project.sync();

  expect(Object.keys(project.json(CLAUDE).hooks)).toEqual(['SessionStart', 'Stop', 'PostToolUse']);
  expect(project.check().exit).toBe(0);
});
