import { powerShellCommand, shellCommand } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT } from '../common/guard.js';
import { rootByGit } from '../common/hooks/entries.js';
import { WITHHOLD, type MaskWiring } from '../common/protections.js';
import { HOOKS } from './files.js';
import { powerShellRoot } from './windows.js';

export const mask: MaskWiring = {
  file: HOOKS,

  register({ mode, prefix }) {
    const line = { harness: 'codex mask', mode, onFailure: WITHHOLD };
    const command = shellCommand({ ...line, root: rootByGit(prefix) });
    const commandWindows = powerShellCommand({ ...line, root: powerShellRoot(prefix) });
    const hook = { type: 'command', command, commandWindows, timeout: HOOK_TIMEOUT };
    return [gateEntry(HOOKS, 'PostToolUse', '*', hook)];
  },

  caveats: [
    'Codex skips the hook until each user has trusted it.',
    "It runs no hook on an MCP tool's error, or on what a command prints while it is still running.",
    'It does not tell the hook the exit code, so a masked result lacks it.',
  ],
};
