import { parse } from 'yaml';
import { repository } from '../../support/repository.js';

export const SOURCE = '.agents/skills/review';
export const COPY = '.claude/skills/review';

/** A SKILL.md. Further frontmatter starts on line 4. */
export const skillFile = (more = '', name = 'review') =>
  `---\nname: ${name}\ndescription: Reviews a change.\n${more && `${more}\n`}---\n\nRead the diff.\n`;

export const policy = (harnesses = ['claude'], rest = 'skills = [".agents/skills/*"]') =>
  `harnesses = ${JSON.stringify(harnesses)}\n${rest}\n`;

/** A project with one skill in `.agents/skills`, not yet synced. */
export const withSkill = (more = '', files = {}) =>
  repository({ 'checkrein.toml': policy(), [`${SOURCE}/SKILL.md`]: skillFile(more), ...files });

export const frontmatterIn = (project, file) =>
  parse(project.read(file).split(/^\uFEFF?---\r?$/m)[1]);

export const skillFiles = (project) =>
  Object.keys(project.snapshot()).filter((file) => file.endsWith('/SKILL.md'));

export const CLEAN = { exit: 0, findings: [], changes: [] };
