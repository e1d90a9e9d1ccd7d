import { SHARED_SKILLS, type SkillDialect } from '../common/skills.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.gemini/skills'],
  looksUpward: false,
  needs: ['name', 'description'],
};
