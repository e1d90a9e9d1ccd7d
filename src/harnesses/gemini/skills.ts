import { SHARED_SKILLS, type SkillDialect } from '../skill-dialect.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.gemini/skills'],
  looksUpward: false,
  needs: ['name', 'description'],
};
