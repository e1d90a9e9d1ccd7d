import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { HARNESS_IDS } from '../src/model/harness-ids.js';
import { ENVIRONMENT, folder, ROOT } from './support/repository.js';

const LAYERS = 'lib files model guard harnesses policy plan checks reports apps'.split(' ');

const pairsOf = (names) => names.flatMap((from) => names.map((to) => [from, to]));

/** A file, what it imports, and whether the linter must refuse that. */
const IMPORTS = [
  ...pairsOf(LAYERS).flatMap(([from, to]) => {
    const isRefused = LAYERS.indexOf(to) > LAYERS.indexOf(from);
    return [
      [`${from}/`, `../${to}/x.js`, isRefused],
      [`${from}/one/two/`, `../../../${to}/deep/x.js`, isRefused],
    ];
  }),
  ...pairsOf(HARNESS_IDS).map(([from, to]) => [
    `harnesses/${from}/`,
    from === to ? './x.js' : `../${to}/x.js`,
    from !== to,
  ]),
  ['harnesses/claude/', '../common/x.js', false],
  ['harnesses/claude/', '../registry.js', true],
  ['harnesses/claude/', '../../harnesses/codex/x.js', true],
  ['harnesses/common/rules/', '../../claude/x.js', true],
  ['harnesses/', './claude/x.js', false],
  ['guard/', 'zod', true],
  ['guard/shell/', 'zod/mini', true],
  ['policy/', 'zod', false],
].map(([place, target, isRefused], index) => ({
  file: `src/${place}case-${index}.ts`,
  target,
  isRefused,
}));

let refused;
beforeAll(() => {
  const project = folder({ '.oxlintrc.json': fs.readFileSync(path.join(ROOT, '.oxlintrc.json')) });
  for (const { file, target } of IMPORTS) project.write(file, `export { x } from '${target}';\n`);

  const oxlint = path.join(ROOT, 'node_modules/.bin/oxlint');
  const options = { cwd: project.root, env: ENVIRONMENT, encoding: 'utf8' };
  const { diagnostics } = JSON.parse(spawnSync(oxlint, ['--format', 'json'], options).stdout);
  refused = diagnostics
    .filter(({ code }) => code.includes('no-restricted-imports'))
    .map(({ filename }) => filename);
});

test('src/ holds the ten layers and nothing else', () => {
  expect(fs.readdirSync(path.join(ROOT, 'src')).toSorted()).toEqual(LAYERS.toSorted());
});

test('the linter refuses a later layer, zod in the guard and another harness, and no more', () => {
  expect(IMPORTS.filter(({ file, isRefused }) => refused.includes(file) !== isRefused)).toEqual([]);
});
