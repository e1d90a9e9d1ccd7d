import { expect, test } from '@jest/globals';
import { COPY, frontmatterIn, SOURCE, withSkill } from './support.js';

test('a native deny that matches nothing is reported, and explained', () => {
  const project = withSkill('tools:\n  claude:\n    deny:\n      - write\n      - WebFetch');
  project.sync();

  expect(project.check().findings).toMatchObject([
    { check: 'rule-dead', file: `${SOURCE}/SKILL.md`, line: 7, repair: 'Write `Write`.' },
  ]);
  expect(project.run('explain', '--skill', 'review', '--format', 'json').stdout).toContain(
    'no tool is named `write`',
  );
});

test('the macro is trimmed like any other string', () => {
  const project = withSkill('tools: " readonly "');
  project.sync();
  expect(frontmatterIn(project, `${COPY}/SKILL.md`)['disallowed-tools']).toEqual(['Write', 'Edit']);
});
