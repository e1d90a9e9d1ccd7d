import { SHARED_SKILLS, type SkillDialect } from '../skill-dialect.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS],
  looksUpward: true,
};
