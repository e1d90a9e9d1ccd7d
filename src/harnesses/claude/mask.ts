import { GUARD_FILE } from '../../guard/rules-file.js';
import { inEitherShell, portableCommand } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT } from '../common/guard.js';
import { WITHHOLD, type MaskWiring } from '../common/protections.js';
import { SETTINGS } from './files.js';

/** Devin runs these hooks too. VS Code does, and sets neither. */
export const ROOT_VARIABLES = ['CLAUDE_PROJECT_DIR', 'DEVIN_PROJECT_DIR'];

export const mask: MaskWiring = {
  file: SETTINGS,

  register({ mode, toRoot }) {
    const line = { harness: 'claude mask', toRoot, mode, onFailure: WITHHOLD };
    const command = portableCommand(line, ROOT_VARIABLES);
    const hook = { type: 'command', command, timeout: HOOK_TIMEOUT, onFailure: 'block' };
    // Its answer is the line that Claude Code runs before each shell command: see `failureTrap`.
    const trap = `node "\${CLAUDE_PROJECT_DIR:-.}/${toRoot}${GUARD_FILE}" claude trap`;
    const setUp = inEitherShell(
      `[ -z "$CLAUDE_ENV_FILE" ] || ${trap} >> "$CLAUDE_ENV_FILE"`,
      'exit 0',
    );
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
