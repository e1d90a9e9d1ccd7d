import { SHARED_SKILLS, type SkillDialect } from '../common/skills.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.github/skills', '.claude/skills'],
  nested: true,
  looksUpward: true,
  needs: ['frontmatter', 'strict YAML'],
};
