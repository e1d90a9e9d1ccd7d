import { isDeepStrictEqual } from 'node:util';
import { decodeText, encodeText } from '../../files/workspace/text.js';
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

export const guard: GuardWiring = {
  adapter,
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
    const hooks = { version: 1, hooks: { preToolUse: [hook] } };
    return [
      {
        shape: 'file',
        file: OUR_HOOKS,
        content: encodeText(`${JSON.stringify(hooks, null, 2)}\n`),
        judge: (current) => (isDeepStrictEqual(strictJson(current), hooks) ? 'same' : 'edited'),
      },
    ];
  },

  unreachable: whyHooksAreUnread,
  sees: SEES_ALL,
  asks: true,
  caveats: () => ['Copilot CLI runs hooks only in a trusted folder.'],
  windows: 'Untested. A PowerShell form is registered as `powershell`.',
  step: 'Copilot CLI runs the guard only in a trusted folder: answer yes when it asks, or pass --trust-folder with -p.',
};

/** As Copilot CLI reads it: a byte order mark or a comment voids the file. */
function strictJson(content: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(content) ?? '');
  } catch {
    return undefined;
  }
}
