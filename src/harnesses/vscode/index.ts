import { guardGainedIn } from '../common/guard.js';
import { alwaysRead } from '../common/instructions.js';
import { DOCUMENTED_ONLY } from '../common/machine.js';
import { SHARED_SKILLS } from '../common/skills.js';
import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { rules } from './rules.js';
import { servers, userServers } from './servers.js';
import { NO_LOCKDOWN } from '../common/protections.js';

export const vscode: Harness = {
  id: 'vscode',
  name: 'VS Code',
  files,
  looksUpward: true,
  rules,
  guard,
  gained: guardGainedIn('1.1.0'),
  lockdown: NO_LOCKDOWN,
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS, '.github/skills', '.claude/skills'],
    looksUpward: true,
  },
  instructions: alwaysRead,
  audit,
  userServers,
  localSetup: DOCUMENTED_ONLY,
};
