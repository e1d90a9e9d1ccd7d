import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { HARNESSES } from '../../../src/harnesses/registry.js';
import { repository, ROOT } from '../../support/repository.js';
import { COPY, SOURCE } from './support.js';

const manual = fs.readFileSync(path.join(ROOT, 'docs/skills.md'), 'utf8');

test('the examples of the manual give the copy that it shows', () => {
  const [policy, source, copy] = [...manual.matchAll(/^```\w+\n([^]*?)^```/gm)].map(
    ([, text]) => text,
  );
  const project = repository({ 'checkrein.toml': policy, [`${SOURCE}/SKILL.md`]: source });
  project.sync();
  expect(project.read(`${COPY}/SKILL.md`)).toBe(copy);
});

test.each(HARNESSES)('it lists the folders of $name', ({ name, skills }) => {
  const row = manual.split('\n').find((line) => line.split('|')[1]?.includes(name));
  expect(row.split('|')[2].trim()).toBe(skills.folders.map((folder) => `\`${folder}\``).join(', '));
});
