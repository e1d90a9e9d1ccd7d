import { strayHooks, type Audit } from '../common/audit/model.js';
import { guardGainedIn } from '../common/guard.js';
import { alwaysRead } from '../common/instructions.js';
import { DOCUMENTED_ONLY } from '../common/machine.js';
import { listedAtAnyDepth } from '../common/rules/permission-lists.js';
import { SHARED_SKILLS } from '../common/skills.js';
import { NO_LOCKDOWN } from '../common/protections.js';
import type { Harness } from '../harness.js';
import { files, HOOKS } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { rules } from './rules.js';
import { servers, userServers } from './servers.js';

// Too little is documented to call a rule of Devin's void.
const audit: Audit = {
  ruleKeys: [
    ['permissions', 'deny'],
    ['permissions', 'ask'],
  ],
  atAnyDepth: listedAtAnyDepth,
  strays: [strayHooks('.devin/hooks.json', HOOKS)],
  placeholders: /^\$\{file:/,
};

export const devin: Harness = {
  id: 'devin',
  name: 'Devin',
  files,
  looksUpward: true,
  rules,
  guard,
  gained: guardGainedIn('1.1.0'),
  lockdown: NO_LOCKDOWN,
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS, '.devin/skills', '.windsurf/skills'],
    looksUpward: true,
  },
  instructions: alwaysRead,
  audit,
  userServers,
  localSetup: DOCUMENTED_ONLY,
};
