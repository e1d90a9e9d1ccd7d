import { describe, expect, test } from '@jest/globals';
import { COPY, frontmatterIn, policy, skillFile, SOURCE, withSkill } from './support.js';

const FILE = `${SOURCE}/SKILL.md`;

const RULES = `skills = [".agents/skills/*"]
[[policy.rules]]
effect = "deny"
command = ["git", "push", "--force"]
[[policy.rules]]
effect = "deny"
read = [".env"]
[[policy.rules]]
effect = "deny"
mcp = "github:delete_*"
[[policy.rules]]
effect = "ask"
command = ["make"]`;

const underRules = (more) => withSkill(more, { 'checkrein.toml': policy(['claude'], RULES) });

describe('what Claude Code gets', () => {
  test.each(
    [
      ['tools: readonly', ['Read', 'Grep', 'Glob'], ['Write', 'Edit']],
      ['tools: { shell: true, mcp: false }', ['Bash'], ['mcp__*']],
      ['tools: { shell: [" git log * ", npm test] }', ['Bash(git log *)', 'Bash(npm test)']],
      [
        'tools: { mcp: { a.b: true, c: get_*, d: false } }',
        ['mcp__a_b', 'mcp__c__get_*'],
        ['mcp__d'],
      ],
      [
        'tools: { shell: true, claude: { shell: false }, codex: { read: true } }',
        undefined,
        ['Bash'],
      ],
      [
        'tools: { mcp: { a: true, b: true }, claude: { mcp: { b: false } } }',
        ['mcp__a'],
        ['mcp__b'],
      ],
      ['tools: { mcp: { a: true }, claude: { mcp: false } }', undefined, ['mcp__*']],
      ['tools: { mcp: false, claude: { mcp: { a: true } } }', ['mcp__a']],
      [
        'tools: { claude: { allow: WebSearch, deny: ["Bash(rm *)"] } }',
        ['WebSearch'],
        ['Bash(rm *)'],
      ],
      ['allowed_tools: { claude: [Read], codex: false }', ['Read']],
      [
        'allowed-tools: Read, Bash(git log *)\ntools: { read: true, search: false }',
        ['Read', 'Bash(git log *)'],
        ['Grep', 'Glob'],
      ],
      ['tools: &shared { read: true }\nmetadata: *shared', ['Read']],
    ].map(([block, allowed, disallowed]) => [block, allowed, disallowed]),
  )('%s', (block, allowed, disallowed) => {
    const project = withSkill(block);
    project.sync();

    const { metadata: _, ...frontmatter } = frontmatterIn(project, `${COPY}/SKILL.md`);
    expect(frontmatter).toEqual({
      name: 'review',
      description: 'Reviews a change.',
      'allowed-tools': allowed,
      'disallowed-tools': disallowed,
    });
    expect(project.read(`${COPY}/SKILL.md`)).toMatch(/\n---\n\nRead the diff\.\n$/);

    const { exit, findings } = project.check();
    expect(exit).toBe(0);
    expect(findings.map(({ check }) => check)).toEqual(allowed ? ['skill-preapproves'] : []);
  });

  test('a byte order mark, line ends and comments stay', () => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const project = withSkill('', {
      [FILE]: saved(skillFile('# Kept\nmodel: x\ntools:\n  shell: false')),
    });
    project.sync();
    expect(project.read(`${COPY}/SKILL.md`)).toBe(
      saved(skillFile('# Kept\nmodel: x\ndisallowed-tools:\n  - Bash')),
    );
  });

  test('frontmatter that is not quite YAML is copied as it is, and its grants are still reported', () => {
    const project = withSkill('argument-hint: [from] [to]\nallowed-tools: Bash(git log:*)');
    project.sync();
    expect(project.read(`${COPY}/SKILL.md`)).toBe(project.read(FILE));
    expect(project.check().findings).toMatchObject([
      { check: 'skill-preapproves', message: expect.stringContaining('Bash(git log:*)') },
    ]);
  });

  test('nothing is pre-approved where Claude Code is not listed', () => {
    const project = withSkill('tools: readonly', { 'checkrein.toml': policy(['codex']) });
    expect(project.findings('skill-preapproves')).toEqual([]);
  });
});

describe('refusals', () => {
  test.each([
    ['tools: everything', 4, 'must be `readonly`'],
    ['tools: [Read]', 4, 'must be `readonly`'],
    ['tools:\n  wirte: false', 5, 'no key `wirte`'],
    ['tools:\n  read: yes please', 5, '`true` or `false`'],
    ['tools:\n  allow: [Read]', 5, 'no key `allow`'],
    ['tools:\n  claude: true', 5, 'must be a table'],
    ['tools:\n  claude:\n    tools: readonly', 6, 'no key `tools`'],
    ['claude:\n  tools: readonly', 5, '`claude.tools` has no effect'],
    ['tool_intent: {}', 4, '`tool_intent` has no effect'],
    ['tools:\n  mcp: true', 5, 'table of servers'],
    ['tools:\n  mcp:\n    "git*": true', 6, 'hold `*`'],
    ['tools:\n  shell:\n    - ls\n    - " "', 7, 'blank'],
    ['tools:\n  shell: 3', 5, 'a pattern'],
    ['tools:\n  shell: echo $(a) Write', 5, 'several rules'],
    ['tools:\n  write: false\n  claude:\n    allow: [Edit]', 7, '`write: false`'],
    ['tools:\n  codex:\n    shell: false\n    allow: Bash(ls)', 7, '`shell: false`'],
    ['tools:\n  mcp: { a: false }\n  claude:\n    allow: [mcp__b, mcp__a__x]', 7, '`mcp.a: false`'],
    ['tools: readonly\ntools: { read: true }', 4, 'written again'],
    ['allowed_tools: { gemini: Read }', 4, 'no key `gemini`'],
    ['tools: readonly\nhint: [a] [b]', 5, 'not YAML'],
    ['tools:\n  shell:\n    - ls\n    - git push --force *', 7, 'deny command git push --force'],
    ['tools:\n  shell: git push origin -f', 5, 'deny command git push --force'],
    ['tools:\n  mcp:\n    github: delete_repo', 6, 'deny mcp github:delete_*'],
    ['tools:\n  claude:\n    allow: Read(app/.env)', 6, 'deny read .env'],
    ['allowed_tools: Bash(git push --force:*)', 4, 'deny command'],
  ])('%j, on line %i', (block, line, message) => {
    expect(underRules(block).check()).toMatchObject({
      exit: 2,
      findings: [
        { check: 'policy-invalid', file: FILE, line, message: expect.stringContaining(message) },
      ],
    });
  });

  test.each([
    ['below a blank line', `\n${skillFile('tools: readonly')}`],
    ['with bare CR line ends', skillFile('tools: readonly').replaceAll('\n', '\r')],
  ])('a block in frontmatter %s is not passed over', (_, text) => {
    expect(withSkill('', { [FILE]: text }).check()).toMatchObject({
      exit: 2,
      findings: [{ file: FILE, message: expect.stringContaining('not recognised') }],
    });
  });

  test('a grant that is wider than a deny, or meets an ask, is no contradiction', () => {
    const project = underRules(
      'tools:\n  read: true\n  shell: [git *, git push --force-with-lease, make]\n  mcp: { github: true }',
    );
    expect(project.findings('policy-invalid')).toEqual([]);
  });
});

describe('against the base', () => {
  test.each([
    ['', 'tools: readonly', '`Read`, `Grep` and `Glob`'],
    ['tools: { shell: git log * }', 'tools: { shell: git * }', '`Bash(git *)`'],
    ['tools: { mcp: { a: get_* } }', 'tools: { mcp: { a: true } }', '`mcp__a`'],
    ['tools: { shell: git * }', 'tools: { shell: [git log *, git] }', undefined],
    ['tools: { shell: true }', 'allowed-tools: Bash(ls)', undefined],
    ['tools: { mcp: { a: true } }', 'tools: { mcp: { a: get_* } }', undefined],
  ])('from %j to %j adds %s', (before, after, added) => {
    const project = withSkill(before);
    const base = project.commit();
    project.write(FILE, skillFile(after));

    expect(project.findings('policy-weakened', '--base', base)).toMatchObject(
      added
        ? [{ file: FILE, line: 4, message: expect.stringContaining(`use ${added} without`) }]
        : [],
    );
  });
});

test.each([
  ['tools: { write: false }', '', 1],
  ['tools: { mcp: { a: false } }', 'tools: { mcp: false }', 0],
  ['disallowed-tools: Bash(rm *)', 'tools: { shell: false }', 0],
])('going from %j to %j lifts %i restriction', (before, after, count) => {
  const project = withSkill(before);
  const base = project.commit();
  project.write(FILE, skillFile(after));
  expect(project.findings('policy-weakened', '--base', base)).toHaveLength(count);
});

describe('explain --skill', () => {
  const project = withSkill(
    'tools:\n  write: false\n  shell: git log *\n  codex: { shell: false }',
    {
      'checkrein.toml': policy(['claude', 'codex', 'gemini']),
    },
  );
  const explained = () =>
    JSON.parse(project.run('explain', '--skill', 'review', '--format', 'json').stdout);

  test('shows each harness’s plan, and whether it is in place and enforced', () => {
    expect(explained().harnesses[0]).toMatchObject({ harness: 'claude', status: 'drifted' });
    project.sync();

    expect(explained()).toMatchObject({
      skill: { name: 'review', file: FILE },
      harnesses: [
        {
          harness: 'claude',
          folder: COPY,
          status: 'in place',
          tools: 'enforced',
          allowed: ['Bash(git log *)'],
          disallowed: ['Write', 'Edit'],
          caveat: expect.stringContaining('A shell command can still write'),
        },
        {
          harness: 'codex',
          folder: SOURCE,
          tools: 'metadata-only',
          allowed: [],
          disallowed: ['write', 'shell'],
        },
        { harness: 'gemini', tools: 'metadata-only', allowed: ['shell git log *'] },
      ],
    });
    expect(project.run('explain', '--skill', 'review').stdout).toContain('Not enforced.');
  });

  test('names the skills that there are', () => {
    expect(project.run('explain', '--skill', 'other')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('It has `review`.'),
    });
  });
});
