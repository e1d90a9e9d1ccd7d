import { ignoredKeys } from '../common/audit/keys.js';
import type { Audit } from '../common/audit/model.js';
import { SETTINGS } from './files.js';

export const audit: Audit = {
  deadRules: ({ files }) =>
    ignoredKeys(
      SETTINGS,
      files.value(SETTINGS),
      [['agent', 'tool_permissions']],
      'Have each Zed user put the rules in their own settings.',
    ),

  lostServers: ({ files }) =>
    ignoredKeys(SETTINGS, files.value(SETTINGS), [['mcpServers']], 'Write `context_servers`.'),
};
