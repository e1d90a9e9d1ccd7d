import { ignoredKeys } from '../common/audit/keys.js';
import type { Audit } from '../common/audit/model.js';
import { hiddenBy } from '../common/instructions.js';
import { DOCUMENTED_ONLY } from '../common/machine.js';
import { SHARED_SKILLS } from '../common/skills.js';
import { unsupported } from '../common/unsupported.js';
import type { Harness } from '../harness.js';
import { files, SETTINGS } from './files.js';
import { noRules, rules } from './rules.js';
import { servers, userServers } from './servers.js';
import { NO_LOCKDOWN } from '../common/protections.js';

const audit: Audit = {
  deadRules: ({ files }) =>
    ignoredKeys(
      files,
      SETTINGS,
      [['agent', 'tool_permissions']],
      'Have each Zed user put the rules in their own settings.',
    ),

  lostServers: ({ files }) =>
    ignoredKeys(files, SETTINGS, [['mcpServers']], 'Write `context_servers`.'),
};

export const zed: Harness = {
  id: 'zed',
  name: 'Zed',
  files,
  looksUpward: true,
  rules,
  gained: {
    in: '1.1.0',
    concerns: (policy) =>
      policy.rules.some(({ effect, subject }) => effect === 'deny' && subject.kind === 'read'),
    before: { rules: noRules },
  },
  guard: unsupported('It has no hook to run the guard from.'),
  lockdown: NO_LOCKDOWN,
  hooks: unsupported('It runs no hooks from a project.'),
  servers,
  skills: {
    folders: [SHARED_SKILLS],
    looksUpward: true,
  },
  instructions: hiddenBy('Zed', [
    '.rules',
    '.cursorrules',
    '.windsurfrules',
    '.clinerules',
    '.github/copilot-instructions.md',
    'AGENT.md',
  ]),
  audit,
  userServers,
  localSetup: DOCUMENTED_ONLY,
};
