import { HOOK_TIMEOUT, powerShellCommand, shellCommand } from '../common/guard.js';
import { WITHHELD, type MaskWiring } from '../common/protections.js';
import { wholeHookFile } from './hook-file.js';

const FILE = '.github/hooks/checkrein-mask.json';

export const mask: MaskWiring = {
  file: FILE,

  register({ mode }) {
    // It keeps the result when a hook fails, whatever the exit code, so the shell has to answer.
    const answer = { modifiedResult: { resultType: 'success', textResultForLlm: WITHHELD } };
    const onFailure = `echo '${JSON.stringify(answer)}'`;
    const start = { harness: 'copilot mask', root: '', mode, onFailure };
    const hook = {
      type: 'command',
      bash: shellCommand(start),
      powershell: powerShellCommand(start),
      timeoutSec: HOOK_TIMEOUT,
    };
    return [wholeHookFile(FILE, 'postToolUse', hook)];
  },

  caveats: [
    'Copilot CLI runs hooks only in a trusted folder.',
    "It lets none change an MCP tool's error, or the output that it fetches by itself when a background command ends.",
  ],
};
