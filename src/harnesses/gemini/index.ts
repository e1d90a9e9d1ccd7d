import { SHARED_SKILLS } from '../common/skills.js';
import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { instructions } from './instructions.js';
import { localSetup, userServers } from './machine.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { lockdown } from './lockdown.js';

export const gemini: Harness = {
  id: 'gemini',
  name: 'Gemini CLI',
  files,
  looksUpward: false,
  rules,
  guard,
  localSetup,
  lockdown,
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS, '.gemini/skills'],
    looksUpward: false,
    needs: ['name', 'description'],
  },
  instructions,
  audit,
  userServers,
};
