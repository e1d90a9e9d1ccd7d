import { SHARED_SKILLS, type SkillDialect } from '../common/skills.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.opencode/skills', '.opencode/skill', '.claude/skills'],
  nested: true,
  looksUpward: true,
  needs: ['name', 'description'],
};
