import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { instructions } from './instructions.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { skills } from './skills.js';
import { userServers } from './user-servers.js';

export const zed: Harness = {
  id: 'zed',
  name: 'Zed',
  files,
  looksUpward: true,
  rules,
  servers,
  skills,
  instructions,
  audit,
  userServers,
};
