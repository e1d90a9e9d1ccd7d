// The presets as `sync` gives them to the guard. In fixtures/presets, ⏎ is a line break.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { callOf } from '../../src/checks/explain/call.js';
import { imaginedSite } from '../../src/checks/explain/site.js';
import { diskWorkspace } from '../../src/files/workspace/disk.js';
import { judge } from '../../src/guard/judge.js';
import { parseRulebook } from '../../src/guard/rules-file.js';
import { PRESET_NAMES } from '../../src/model/preset.js';
import { rulesOfPreset } from '../../src/policy/presets/open.js';
import { guardedProject } from '../apps/hook/agents.js';
import { ROOT } from '../support/repository.js';

const FIXTURES = path.join(ROOT, 'fixtures/presets');
const FILES = '.env .env.example README.md package.json src/app.ts docs/a.md dist/a.js';

const project = guardedProject(
  'harnesses = ["claude"]\npresets = ["recommended"]\n',
  Object.fromEntries(FILES.split(' ').map((file) => [file, 'x\n'])),
);
const rulebook = parseRulebook(project.read('.checkrein/rules.json'));
// The project and the home folder lie outside the temporary folder there.
const site = imaginedSite(diskWorkspace(project.root));

const ruleStopping = (call, book = rulebook) => judge([call], book, site)?.rule.name;

describe.each(fs.readdirSync(FIXTURES))('%s', (file) => {
  const lines = fs.readFileSync(path.join(FIXTURES, file), 'utf8').split(/\r?\n/);
  const cases = lines.filter((line) => !/^(#|$)/.test(line)).map((line) => line.split(/ (.*)/, 2));

  test.each(cases)('%s %s', (wanted, text) => {
    const rule = ruleStopping({ kind: 'command', script: text.replaceAll('⏎', '\n') });
    expect(rule ?? 'pass').toEqual(wanted === 'pass' ? 'pass' : expect.stringContaining('/'));
  });
});

describe.each(PRESET_NAMES)('the preset %s', (name) => {
  const rules = rulesOfPreset(name, fs.readFileSync(path.join(ROOT, `presets/${name}.toml`)));

  test.each(rules.map((rule) => [rule.name, rule]))('%s holds to its examples', (id, rule) => {
    const { subject, reason, blocks, passes } = rule;
    expect(id).toMatch(new RegExp(`^${name}/[a-z\\d-]+$`));
    expect(rules.filter((other) => other.name === id)).toHaveLength(1);
    expect([reason, blocks[0], passes[0]]).not.toContain(undefined);

    const call = (text) => callOf(subject.deleting ? 'command' : subject.kind, text, site);
    const alone = { rules: [rule], protectedPaths: [], servers: [] };
    expect(blocks.filter((text) => ruleStopping(call(text), alone) !== id)).toEqual([]);
    expect(passes.filter((text) => ruleStopping(call(text)))).toEqual([]);
  });
});

test('a rule about a command lets a request for help through', () => {
  const others = rulebook.rules.filter(
    ({ subject: { kind, except = [], containing, fedBy } }) =>
      kind === 'command' &&
      !containing &&
      !fedBy &&
      !except.some(([word]) => /^-{0,2}h(elp)?$/.test(word)),
  );
  // The first needs its native form, and on macOS `rm .husky --help` removes the folder.
  expect(others.map(({ name }) => name)).toEqual(['git/reset-hard', 'git/remove-hooks']);
});

test.each([
  ['find . -maxdepth 1 -type f -delete', true],
  ['find . -exec rm -rf {} +', true],
  ['find . -name "*.json" -exec rm {} \\;', true],
  ['find . -type f ! -name "*.md" -delete', true],
  ['chmod -R 000 .', true],
  ['chmod -R a-r .checkrein', true],
  ['chmod -R u+w .', false],
  ['chmod -R go-w,a+rX .', false],
  ['chown -R me .', false],
  ['find . -type l -delete', false],
  ['find . -type d -empty -delete', false],
  ['find . -name "*.js" -delete', false],
  ['find . -name node_modules -prune | xargs rm -rf', false],
])('`%s` threatens the policy: %s', (script, isThreat) => {
  const stopping = ruleStopping({ kind: 'command', script }, { ...rulebook, rules: [] });
  expect(stopping).toBe(isThreat ? 'protect the policy' : undefined);
});
