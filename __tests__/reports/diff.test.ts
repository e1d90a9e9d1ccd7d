import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { renderDiff } from '../../src/reports/diff.js';
import { forLog } from '../../src/lib/output/safe-text.js';
import { leaks, opaque } from '../support/credentials.js';
import { repository } from '../support/repository.js';

const bytes = (text) => (text === undefined ? undefined : Buffer.from(text));
const change = (file, before, content, modes = {}) => ({
  file,
  before: bytes(before),
  content: bytes(content),
  executable: false,
  ...modes,
});

/** Applies the patch, as it would be printed, with the real git. */
function applied(changes, prefix = '') {
  const repo = repository();
  for (const { file, before } of changes) if (before) repo.write(prefix + file, before);
  repo.write('.git/patch', forLog(renderDiff(changes, prefix)));
  repo.git('apply', '--whitespace=nowarn', '.git/patch');

  for (const { file, content } of changes) {
    const result = repo.exists(prefix + file) ? repo.read(prefix + file) : undefined;
    expect(result).toBe(content?.toString());
  }
  return repo;
}

test('git applies every kind of change, below a project folder', () => {
  const repo = applied(
    [
      change('new.json', undefined, '{}\n'),
      change('empty', undefined, ''),
      change('gone.json', '{}\n', undefined),
      change('no newline', 'a\nb', 'a\nc'),
      change('windows.json', '\uFEFF{\r\n  "a": 1\r\n}\r\n', '\uFEFF{\r\n  "a": 2\r\n}\r\n'),
      change('odd "näme"\n.txt', 'a\n', 'b\n'),
      change('run.sh', 'ls\n', 'ls\n', { executable: true }),
      change('both.sh', 'ls\n', 'pwd\n', { executable: true, wasExecutable: false }),
      change('new.sh', undefined, 'ls\n', { executable: true }),
    ],
    'packages/app/',
  );
  for (const file of ['run.sh', 'both.sh', 'new.sh']) {
    expect(fs.statSync(repo.at(`packages/app/${file}`)).mode & 0o100).toBe(0o100);
  }
});

test('git applies the patch between any two texts', () => {
  const line = fc.constantFrom('a\n', 'b\n', 'c\n', '\n', '-- a\n', 'd\r\n', 'e');
  const text = fc.array(line, { maxLength: 40, size: 'max' }).map((lines) => lines.join(''));
  const pairs = fc.sample(fc.tuple(text, text), { numRuns: 200, seed: 1 });
  const changes = pairs.filter(([a, b]) => a !== b).map(([a, b], at) => change(`f${at}`, a, b));
  expect(changes.length).toBeGreaterThan(150);
  applied(changes);
});

test('a hunk shows three lines around a change', () => {
  const before = 'abcdefghi'.replace(/./g, '$&\n');
  expect(renderDiff([change('f', before, before.replace('e', 'E'))], '')).toBe(
    'diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -2,7 +2,7 @@\n b\n c\n d\n-e\n+E\n f\n g\n h\n',
  );
});

test('changes of 10,000 lines apply, and an addition removes nothing', () => {
  const lines = Array.from({ length: 10_000 }, (_, at) => `rule ${at}\n`);
  const tables = (names) => names.map((name) => `[[rule]]\n${name}\n`).join('');
  const added = change('added', tables(lines.filter((_, at) => at % 2)), tables(lines));

  applied([added, change('reversed', lines.join(''), lines.toReversed().join(''))]);
  expect(renderDiff([added], '')).not.toMatch(/^-[^-]/m);
});

test('secrets are masked in context lines, and a replaced one still shows as a change', () => {
  const [kept, old, fresh] = ['kept', 'old', 'fresh'].map((seed) => opaque(seed));
  const file = (token) => `{\n"API_KEY": "${kept}",\n"TOKEN": "${token}"\n}\n`;
  const patch = renderDiff(
    [change('a.json', file(old), file(fresh)), change('b.json', undefined, `["${kept}"]\n`)],
    '',
  );
  expect(patch).toContain(' "API_KEY": "***",\n-"TOKEN": "***"\n+"TOKEN": "***"\n');
  expect([kept, old, fresh].flatMap((secret) => leaks(patch, secret))).toEqual([]);
});

test('binary content is named and not shown', () => {
  expect(renderDiff([change('logo.png', undefined, '\0picture')], '')).toBe(
    'diff --git a/logo.png b/logo.png\nnew file mode 100644\nBinary files /dev/null and b/logo.png differ\n',
  );
});
