import type { Harness } from '../harness.js';
import { files } from './files.js';
import { hooks } from './hooks.js';
import { rules } from './rules.js';
import { servers } from './servers.js';
import { skills } from './skills.js';

export const openAgents: Harness = {
  id: 'open-agents',
  name: 'Open Agents',
  files,
  looksUpward: true,
  rules,
  hooks,
  servers,
  skills,
  audit: {},
};
