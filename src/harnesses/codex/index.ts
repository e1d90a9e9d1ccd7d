import { hiddenBy } from '../common/instructions.js';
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
import { unsupported } from '../common/unsupported.js';

export const codex: Harness = {
  id: 'codex',
  name: 'Codex',
  files,
  looksUpward: true,
  rules,
  guard,
  localSetup,
  lockdown: {
    ...NO_LOCKDOWN,
    sandbox: unsupported(
      "A project's permission profile replaces the user's own sandbox mode, and would loosen a read-only one.",
    ),
  },
  hooks,
  servers,
  skills: {
    folders: [SHARED_SKILLS, '.codex/skills'],
    nested: true,
    looksUpward: true,
    skipsLinkedFile: true,
    needs: ['description', 'no BOM'],
  },
  // Even an empty override hides it.
  instructions: hiddenBy('Codex', ['AGENTS.override.md']),
  audit,
  userServers,
};
