import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { guard } from './guard.js';
import { hooks } from './hooks.js';
import { instructions } from './instructions.js';
import { localSetup } from './local-setup.js';
import { predict } from './predict.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { skills } from './skills.js';
import { userServers } from './user-servers.js';

export const gemini: Harness = {
  id: 'gemini',
  name: 'Gemini CLI',
  files,
  looksUpward: false,
  rules,
  predict,
  guard,
  localSetup,
  hooks,
  servers,
  skills,
  instructions,
  audit,
  userServers,
};
