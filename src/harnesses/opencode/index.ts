import { alwaysRead } from '../common/instructions.js';
import { SHARED_SKILLS } from '../common/skills.js';
import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { localSetup, userServers } from './machine.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { NO_LOCKDOWN } from '../common/protections.js';

export const opencode: Harness = {
  id: 'opencode',
  name: 'OpenCode',
  files,
  looksUpward: true,
  rules,
  guard,
  localSetup,
  lockdown: NO_LOCKDOWN,
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS, '.opencode/skills', '.opencode/skill', '.claude/skills'],
    nested: true,
    looksUpward: true,
    needs: ['name', 'description'],
  },
  instructions: alwaysRead,
  audit,
  userServers,
};
