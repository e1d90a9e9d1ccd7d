import { NO_LOCKDOWN, type LockdownDialect } from '../common/protections.js';
import { enforcedBy } from '../common/rules/support.js';
import { unsupported } from '../common/unsupported.js';
import { SETTINGS } from './files.js';

export const lockdown: LockdownDialect = {
  sandbox: NO_LOCKDOWN.sandbox,

  no_bypass: () => ({
    support: enforcedBy(
      `disableYoloMode in ${SETTINGS}`,
      "Gemini CLI refuses to start with `--yolo`. A user's own allow rules, and the mode that accepts edits, still skip prompts.",
    ),
    entries: [{ shape: 'key', file: SETTINGS, path: ['security', 'disableYoloMode'], value: true }],
  }),

  only_declared_servers: unsupported(
    "Gemini CLI's list of allowed servers also approves all their tools, which would widen a user's mode.",
  ),
};
