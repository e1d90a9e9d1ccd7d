import { expect, test } from '@jest/globals';
import { format } from 'prettier';
import { repository } from '../../support/repository.js';

const SETTINGS = '.claude/settings.json';

function policy(count: number) {
  const rule = (index) =>
    `[[policy.rules]]\neffect = "deny"\ncommand = ["deploy", "region-${index}"]\n`;
  return `harnesses = ["claude"]\n${Array.from({ length: count }, (_, index) => rule(index)).join('')}`;
}

test.each([
  ['a list that we open', '{\n  "model": "opus"\n}\n'],
  ["a user's list on one line", '{\n  "permissions": {\n    "deny": ["Read(.env)"]\n  }\n}\n'],
])('%s stays as Prettier would leave it while rules come and go', async (_, original) => {
  const repo = repository({ [SETTINGS]: original });
  for (const count of [1, 4, 5, 1]) {
    repo.write('checkrein.toml', policy(count));
    repo.sync();
    expect(repo.read(SETTINGS)).toBe(await format(repo.read(SETTINGS), { parser: 'json' }));
    expect(repo.check().changes).toEqual([]);
  }
  repo.run('remove');
  expect(repo.read(SETTINGS)).toBe(original);
});

test("a user's list in a spacing of its own comes back byte for byte", () => {
  const original = '{\n  "permissions": {\n    "deny": [ "Read(.env)","WebFetch" ]\n  }\n}\n';
  const repo = repository({ [SETTINGS]: original, 'checkrein.toml': policy(5) });
  repo.sync();
  expect(repo.json(SETTINGS).permissions.deny).toHaveLength(7);
  repo.run('remove');
  expect(repo.read(SETTINGS)).toBe(original);
});
