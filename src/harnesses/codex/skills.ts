import { SHARED_SKILLS, type SkillDialect } from '../common/skills.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.codex/skills'],
  nested: true,
  looksUpward: true,
  skipsLinkedFile: true,
  needs: ['description', 'no BOM'],
};
