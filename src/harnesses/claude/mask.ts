import { GUARD_FILE } from '../../guard/rules-file.js';
import { gateEntry, HOOK_TIMEOUT, shellCommand } from '../common/guard.js';
import { WITHHOLD, type MaskWiring } from '../common/protections.js';
import { SETTINGS } from './files.js';

export const mask: MaskWiring = {
  file: SETTINGS,

  register({ mode, toRoot }) {
    const root = `$CLAUDE_PROJECT_DIR/${toRoot}`;
    const command = shellCommand({ harness: 'claude mask', root, mode, onFailure: WITHHOLD });
    const hook = { type: 'command', command, timeout: HOOK_TIMEOUT, onFailure: 'block' };
    // Its answer is the line that Claude Code runs before each shell command: see `failureTrap`.
    const setUp = `[ -z "$CLAUDE_ENV_FILE" ] || node "${root}${GUARD_FILE}" claude trap >> "$CLAUDE_ENV_FILE"`;
    return [
      gateEntry(SETTINGS, 'PostToolUse', '*', hook),
      gateEntry(SETTINGS, 'PostToolUseFailure', '*', hook),
      gateEntry(SETTINGS, 'SessionStart', '*', { type: 'command', command: setUp }),
    ];
  },

  caveats: [
    "Claude Code lets no hook change an MCP tool's error, or the output of a failing command that uses `exec`, sets its own exit trap or runs in PowerShell. If one holds a credential the turn is stopped, and the user has to rewind.",
  ],
};
