import { SHARED_SKILLS, type SkillDialect } from '../common/skills.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.devin/skills', '.windsurf/skills'],
  looksUpward: true,
};
