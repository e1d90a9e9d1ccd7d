import type { Harness } from '../harness.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { hooks } from './hooks.js';
import { predict } from './predict.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { skills } from './skills.js';
import { userServers } from './user-servers.js';

export const vscode: Harness = {
  id: 'vscode',
  name: 'VS Code',
  files,
  looksUpward: true,
  rules,
  predict,
  hooks,
  servers,
  skills,
  audit,
  userServers,
};
