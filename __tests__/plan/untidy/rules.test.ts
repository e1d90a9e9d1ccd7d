import { expect, test } from '@jest/globals';
import { ask, deny, listing, NO_FORCE_PUSH } from '../../support/policies.js';
import { folder, repository } from '../../support/repository.js';
import { checkIn, CLAUDE, errorsOf, POLICY, synced, syncIn } from './support.js';

test.each([
  ['*.{pem,key}', 1],
  ['!.env.example', 1],
  ['app/[id]/{slug}.ts', 0],
])('the pattern %s draws %i warning that it is literal', (pattern, count) => {
  const { findings } = checkIn(synced(listing('claude') + deny({ read: [pattern] })));
  const warning = { check: 'rule-dead', file: POLICY };
  expect(findings).toMatchObject(Array.from({ length: count }, () => warning));
});

test.each([
  ['gemini', 'over 2048', { read: [`${'a/'.repeat(400)}x`] }],
  ['opencode', '`{file:', { command: ['echo', '{file:x}'] }],
  ['opencode', '`{env:', { read: ['{env:A}'] }],
])('a rule that %s would drop or rewrite (%s) is unenforced', (harness, cause, rule) => {
  const report = checkIn(folder({ [POLICY]: listing(harness) + deny(rule) }));
  expect(errorsOf(report)).toMatchObject([
    { check: 'rule-unenforced', message: expect.stringContaining(cause) },
  ]);
});

test('the findings of a minified file do not each repeat the whole of it', () => {
  const rules = Array.from({ length: 1000 }, (_, index) => `bash(command-${index})`);
  const text = JSON.stringify({ permissions: { deny: rules } });
  const { findings } = checkIn(folder({ [CLAUDE]: text }));
  expect(findings).toHaveLength(1000);
  expect(findings[0].excerpt.length).toBeLessThan(text.length / 5);
});

const GEMINI = '.gemini/settings.json';

test('a later deny of the team that our Gemini CLI ask outranks fails until a sync', () => {
  const project = synced(listing('gemini') + ask({ command: ['tf', 'apply'] }));
  const team = '.gemini/policies/team.toml';
  project.write(GEMINI, { policyPaths: [...project.json(GEMINI).policyPaths, team] });
  project.write(
    team,
    '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "tf"\ndecision = "deny"\npriority = 50\n',
  );
  expect(errorsOf(checkIn(project))).toMatchObject([
    { check: 'rule-overridden', file: '.gemini/policies/checkrein.toml' },
  ]);
  expect(syncIn(project).findings).toEqual([]);
});

test.each(['./.gemini/policies/checkrein.toml', '.gemini/policies'])(
  "loading our Gemini CLI policy as %s keeps the user's folder",
  (path) => {
    const project = synced(listing('gemini') + NO_FORCE_PUSH);
    project.replace(GEMINI, '.gemini/policies/checkrein.toml', path);
    expect(checkIn(project)).toMatchObject({ findings: [], changes: [] });
  },
);

test('sync says when git ignores a file that it wrote', () => {
  const source = listing('claude', 'codex') + NO_FORCE_PUSH;
  const project = repository({ [POLICY]: source, '.gitignore': '.claude/\n' });
  expect(syncIn(project).notes).toEqual([expect.stringContaining(`Git ignores \`${CLAUDE}\`.`)]);
});
