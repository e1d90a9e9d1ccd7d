import {
  DID_NOT_RUN,
  HOOK_TIMEOUT,
  powerShellCommand,
  SEES_ALL,
  shellCommand,
  type GuardWiring,
} from '../common/guard.js';
import { SETTINGS_FILES, whyHooksAreUnread } from './files.js';
import { adapter, OUR_HOOKS } from './guard-adapter.js';
import { mask } from './mask.js';
import { wholeHookFile } from './hook-file.js';

export const guard: GuardWiring = {
  adapter,
  mask,
  file: OUR_HOOKS,
  protects: SETTINGS_FILES,

  register({ mode }) {
    // It refuses the call when a hook fails, but passes on a reason only from an answer.
    const refusal = { permissionDecision: 'deny', permissionDecisionReason: DID_NOT_RUN };
    const start = {
      harness: 'copilot',
      root: '',
      mode,
      onFailure: `echo '${JSON.stringify(refusal)}'`,
    };
    const hook = {
      type: 'command',
      bash: shellCommand(start),
      powershell: powerShellCommand(start),
      timeoutSec: HOOK_TIMEOUT,
    };
    return [wholeHookFile(OUR_HOOKS, 'preToolUse', hook)];
  },

  unreachable: whyHooksAreUnread,
  sees: SEES_ALL,
  asks: true,
  caveats: () => ['Copilot CLI runs hooks only in a trusted folder.'],
  windows: 'Untested. A PowerShell form is registered as `powershell`.',
  step: 'Copilot CLI runs the guard only in a trusted folder: answer yes when it asks, or pass --trust-folder with -p.',
};
