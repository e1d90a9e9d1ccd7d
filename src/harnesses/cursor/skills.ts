import { SHARED_SKILLS, type SkillDialect } from '../common/skills.js';

export const skills: SkillDialect = {
  folders: [SHARED_SKILLS, '.cursor/skills', '.claude/skills', '.codex/skills'],
  nested: true,
  looksUpward: true,
  needs: ['name', 'description'],
};
