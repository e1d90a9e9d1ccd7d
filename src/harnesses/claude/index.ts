import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { instructions } from './instructions.js';
import { localSetup, userServers } from './machine.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { skills } from './skills.js';
import { lockdown } from './lockdown.js';

export const claude: Harness = {
  id: 'claude',
  name: 'Claude Code',
  files,
  looksUpward: false,
  rules,
  guard,
  localSetup,
  lockdown,
  hooks,
  servers,
  skills,
  instructions,
  audit,
  userServers,
};
