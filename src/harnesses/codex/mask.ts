import { gateEntry, HOOK_TIMEOUT, powerShellCommand, shellCommand } from '../common/guard.js';
import { rootByGit } from '../common/hooks/entries.js';
import { WITHHELD, WITHHOLD, type MaskWiring } from '../common/protections.js';
import { HOOKS } from './files.js';
import { powerShellRoot } from './windows.js';

export const mask: MaskWiring = {
  file: HOOKS,

  register({ mode, prefix }) {
    const start = { harness: 'codex mask', mode };
    const command = shellCommand({ ...start, root: rootByGit(prefix), onFailure: WITHHOLD });
    const commandWindows = powerShellCommand({
      ...start,
      root: powerShellRoot(prefix),
      onFailure: `[Console]::Error.WriteLine('${WITHHELD}'); exit 2`,
    });
    const hook = { type: 'command', command, commandWindows, timeout: HOOK_TIMEOUT };
    return [gateEntry(HOOKS, 'PostToolUse', '*', hook)];
  },

  caveats: [
    'Codex skips the hook until each user has trusted it.',
    "It runs no hook on an MCP tool's error, or on what a command prints while it is still running.",
    'It does not tell the hook the exit code, so a masked result lacks it.',
  ],
};
